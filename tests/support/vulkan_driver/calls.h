// How plain functions that throw become the entries of an OpenCL driver.
#pragma once

#include <CL/cl_icd.h>

#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string>

namespace ocl2spv::vulkan {

void addPlatformCalls(cl_icd_dispatch& table);
void addMemoryCalls(cl_icd_dispatch& table);
void addProgramCalls(cl_icd_dispatch& table);
const cl_icd_dispatch& dispatchTable();

/// Ends a call with this status. Any other exception is printed, and gives CL_OUT_OF_RESOURCES.
struct Refusal {
  cl_int status;
};

inline void require(bool isSo, cl_int otherwise) {
  if (!isSo) throw Refusal{otherwise};
}

/// Runs one call at a time.
cl_int guarded(const std::function<void()>& work);

/// Entry<f>::call returns the status if f returns nothing. If f returns a handle, it takes one more parameter for that.
template <auto Function>
struct Entry;

template <class... Parameters, void (*Function)(Parameters...)>
struct Entry<Function> {
  static cl_int call(Parameters... arguments) {
    return guarded([&] { Function(arguments...); });
  }
};

template <class Made, class... Parameters, Made* (*Function)(Parameters...)>
struct Entry<Function> {
  static Made* call(Parameters... arguments, cl_int* status) {
    Made* made = nullptr;
    const cl_int result = guarded([&] { made = Function(arguments...); });
    if (status != nullptr) *status = result;
    return made;
  }
};

/// What each handle points to. The loader finds the driver through the first word.
struct Object {
  const cl_icd_dispatch* table = &dispatchTable();
  cl_uint references = 1;
  std::shared_ptr<void> contents;
};

template <class Handle>
Handle newHandle(std::shared_ptr<void> contents = nullptr) {
  return reinterpret_cast<Handle>(new Object{.contents = std::move(contents)});
}

template <class Contents, class Handle>
std::shared_ptr<Contents> contentsOf(Handle handle) {
  require(handle != nullptr, CL_INVALID_VALUE);
  return std::static_pointer_cast<Contents>(reinterpret_cast<Object*>(handle)->contents);
}

template <class Handle>
void retain(Handle handle) {
  ++reinterpret_cast<Object*>(handle)->references;
}

template <class Handle>
void release(Handle handle) {
  auto* object = reinterpret_cast<Object*>(handle);
  if (--object->references == 0) delete object;
}

/// Every command is over when its call returns, so there are no events.
inline void refuseEvents(cl_uint waitCount, const cl_event* event) {
  require(waitCount == 0 && event == nullptr, CL_INVALID_OPERATION);
}

/// The last three parameters of a query.
struct Answer {
  std::size_t room;
  void* out;
  std::size_t* size;

  void bytes(const void* data, std::size_t count) const {
    require(out == nullptr || room >= count, CL_INVALID_VALUE);
    if (out != nullptr && count != 0) std::memcpy(out, data, count);
    if (size != nullptr) *size = count;
  }
  void text(const std::string& value) const { bytes(value.c_str(), value.size() + 1); }
  template <class Number>
  void number(std::type_identity_t<Number> value) const {
    bytes(&value, sizeof value);
  }
  template <class List>
  void list(const List& values) const {
    bytes(values.data(), std::span(values).size_bytes());
  }
};

}  // namespace ocl2spv::vulkan
