// What lies below the layer.
#pragma once

#include <CL/cl_icd.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace layer {

inline const cl_icd_dispatch* next = nullptr;

/// Empty if the variable is not set.
inline std::string_view setting(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

/// A program that the layer has created, and releases.
using OwnProgram = std::shared_ptr<std::remove_pointer_t<cl_program>>;

inline OwnProgram own(cl_program program) {
  return program != nullptr ? OwnProgram(program, next->clReleaseProgram) : nullptr;
}

template <class Element>
std::vector<Element> programInfo(cl_program program, cl_program_info name) {
  size_t bytes = 0;
  next->clGetProgramInfo(program, name, 0, nullptr, &bytes);
  std::vector<Element> elements(bytes / sizeof(Element));  // NOLINT(bugprone-sizeof-expression): handles are pointers.
  if (next->clGetProgramInfo(program, name, bytes, static_cast<void*>(elements.data()), nullptr) != CL_SUCCESS ||
      elements.empty()) {
    throw std::runtime_error("the runtime does not describe the program");
  }
  return elements;
}

/// The last three arguments of each clGet*Info.
struct Answer {
  size_t room;
  void* value;
  size_t* needed;

  cl_int with(const void* bytes, size_t count) const {
    if (value != nullptr && room < count) return CL_INVALID_VALUE;
    if (value != nullptr) std::memcpy(value, bytes, count);
    if (needed != nullptr) *needed = count;
    return CL_SUCCESS;
  }
  [[nodiscard]] cl_int withText(const std::string& text) const { return with(text.c_str(), text.size() + 1); }
  template <class Value>
  [[nodiscard]] cl_int with(Value one) const {
    return with(static_cast<const void*>(&one), sizeof one);  // NOLINT(bugprone-sizeof-expression)
  }
};

/// No exception may reach the application.
template <class Call>
cl_int guarded(Call call) noexcept {
  try {
    return call();
  } catch (const std::bad_alloc&) {
    return CL_OUT_OF_HOST_MEMORY;
  } catch (const std::exception&) {
    return CL_INVALID_PROGRAM;
  }
}

}  // namespace layer
