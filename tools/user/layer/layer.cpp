// An OpenCL loader layer that builds an application's source programs with Clang and ocl2spv.
//
// The runtime never builds a source program. Its text becomes SPIR-V, the SPIR-V becomes a second program, the twin,
// and every call that needs the result goes to the twin. The application only ever sees the handle that it created.

#include <CL/cl_layer.h>
#include <ocl2spv/query_device.hpp>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <exception>
#include <new>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler.h"
#include "programs.h"

namespace layer {
namespace {

using Notify = void(CL_CALLBACK*)(cl_program, void*);

const cl_icd_dispatch* next = nullptr;
cl_icd_dispatch dispatch;
// Never destroyed, since an application may release programs from its own static destructors.
Programs& programs = *new Programs;
std::atomic<unsigned> translated;
std::atomic<unsigned> refused;
std::atomic<bool> owesCounts;

// A loader that does not call clDeinitLayer leaves this to the end of the process.
[[gnu::destructor]] void printCounts() {
  if (!owesCounts.exchange(false)) return;
  std::fprintf(stderr, "ocl2spv layer: %u translated, %u refused\n", translated.exchange(0), refused.exchange(0));
}

cl_int answer(const void* bytes, size_t count, size_t size, void* value, size_t* needed) {
  if (value != nullptr && size < count) return CL_INVALID_VALUE;
  if (value != nullptr) std::memcpy(value, bytes, count);
  if (needed != nullptr) *needed = count;
  return CL_SUCCESS;
}

cl_int answer(const std::string& text, size_t size, void* value, size_t* needed) {
  return answer(text.c_str(), text.size() + 1, size, value, needed);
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

std::string sourceText(cl_program program) { return programInfo<char>(program, CL_PROGRAM_SOURCE).data(); }

/// A program has one module, so its devices must be alike.
ocl2spv::DeviceProfile commonProfile(std::span<const cl_device_id> devices) {
  ocl2spv::DeviceProfile profile = ocl2spv::queryDevice(devices.front(), next->clGetDeviceInfo);
  for (cl_device_id device : devices.subspan(1)) {
    if (ocl2spv::queryDevice(device, next->clGetDeviceInfo) != profile) {
      throw std::runtime_error("one program cannot be built for different kinds of device");
    }
  }
  return profile;
}

/// Gives the source program a new twin, or the log of a failure. `request` lacks the source and the device.
cl_int makeTwin(cl_program source, std::span<const cl_device_id> chosen, Request request) {
  const auto devices = programInfo<cl_device_id>(source, CL_PROGRAM_DEVICES);
  const auto isForeign = [&](cl_device_id device) { return std::ranges::count(devices, device) == 0; };
  if (std::ranges::any_of(chosen, isForeign)) return CL_INVALID_DEVICE;
  if (programs.hasKernels(source)) return CL_INVALID_OPERATION;

  Build build;
  build.options = request.options;
  cl_int failure = request.forLinking ? CL_COMPILE_PROGRAM_FAILURE : CL_BUILD_PROGRAM_FAILURE;
  try {
    request.source = sourceText(source);
    request.device = commonProfile(chosen.empty() ? devices : chosen);
    const Compilation result = compile(request);
    build.log = result.log;
    if (result.hasBadOptions) failure = request.forLinking ? CL_INVALID_COMPILER_OPTIONS : CL_INVALID_BUILD_OPTIONS;
    if (!result.spirv.empty()) {
      cl_context context = programInfo<cl_context>(source, CL_PROGRAM_CONTEXT).front();
      build.twin = next->clCreateProgramWithIL(context, result.spirv.data(), result.spirv.size(), nullptr);
      if (build.twin == nullptr) throw std::runtime_error("the runtime does not take the SPIR-V module");
    }
  } catch (const std::runtime_error& error) {
    build.log += std::string("ocl2spv layer: error: ") + error.what() + "\n";
  }
  const bool succeeded = build.twin != nullptr;
  ++(succeeded ? translated : refused);
  if (cl_program earlier = programs.record(source, std::move(build))) next->clReleaseProgram(earlier);
  return succeeded ? CL_SUCCESS : failure;
}

/// The twin's module says that it is OpenCL C 3.0, and a runtime may not know the newer version.
std::string optionsForTwin(const char* options) {
  constexpr std::string_view kNewer = "-cl-std=CL3.1";
  std::string text = options != nullptr ? options : "";
  for (size_t at = 0; (at = text.find(kNewer, at)) != std::string::npos;) text[at + kNewer.size() - 1] = '0';
  return text;
}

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

cl_int finish(cl_int status, cl_program source, Notify notify, void* data) {
  const bool wasAttempted =
      status == CL_SUCCESS || status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE;
  if (notify != nullptr && wasAttempted) notify(source, data);
  return status;
}

template <class Item>
bool isList(cl_uint count, const Item* items) {
  return (count == 0) == (items == nullptr);
}

cl_int buildProgram(cl_program program, cl_uint deviceCount, const cl_device_id* devices, const char* options,
                    Notify notify, void* data) {
  if (!programs.isSource(program)) return next->clBuildProgram(program, deviceCount, devices, options, notify, data);
  if (!isList(deviceCount, devices) || (notify == nullptr && data != nullptr)) return CL_INVALID_VALUE;
  const cl_int status = guarded([&] {
    Request request;
    request.options = options != nullptr ? options : "";
    const cl_int made = makeTwin(program, {devices, deviceCount}, std::move(request));
    if (made != CL_SUCCESS) return made;
    return next->clBuildProgram(programs.twinOf(program), deviceCount, devices, optionsForTwin(options).c_str(),
                                nullptr, nullptr);
  });
  return finish(status, program, notify, data);
}

cl_int compileProgram(cl_program program, cl_uint deviceCount, const cl_device_id* devices, const char* options,
                      cl_uint headerCount, const cl_program* headers, const char** names, Notify notify, void* data) {
  if (!programs.isSource(program)) {
    return next->clCompileProgram(program, deviceCount, devices, options, headerCount, headers, names, notify, data);
  }
  if (!isList(deviceCount, devices) || !isList(headerCount, headers) || !isList(headerCount, names) ||
      (notify == nullptr && data != nullptr)) {
    return CL_INVALID_VALUE;
  }
  const cl_int status = guarded([&] {
    Request request;
    request.options = options != nullptr ? options : "";
    request.forLinking = true;
    for (cl_uint i = 0; i < headerCount; ++i) request.headers.push_back({names[i], sourceText(headers[i])});
    const cl_int made = makeTwin(program, {devices, deviceCount}, std::move(request));
    if (made != CL_SUCCESS) return made;
    return next->clCompileProgram(programs.twinOf(program), deviceCount, devices, optionsForTwin(options).c_str(), 0,
                                  nullptr, nullptr, nullptr, nullptr);
  });
  return finish(status, program, notify, data);
}

cl_program linkProgram(cl_context context, cl_uint deviceCount, const cl_device_id* devices, const char* options,
                       cl_uint count, const cl_program* inputs, Notify notify, void* data, cl_int* statusOut) {
  cl_program linked = nullptr;
  const cl_int status = guarded([&] {
    if (count == 0 || inputs == nullptr) return CL_INVALID_VALUE;
    std::vector<cl_program> twins(inputs, inputs + count);
    for (cl_program& input : twins) input = programs.twinOf(input);
    cl_int linkStatus = CL_SUCCESS;
    linked =
        next->clLinkProgram(context, deviceCount, devices, options, count, twins.data(), notify, data, &linkStatus);
    return linkStatus;
  });
  if (statusOut != nullptr) *statusOut = status;
  return linked;
}

cl_program createProgramWithSource(cl_context context, cl_uint count, const char** strings, const size_t* lengths,
                                   cl_int* statusOut) {
  cl_program program = next->clCreateProgramWithSource(context, count, strings, lengths, statusOut);
  if (program == nullptr) return nullptr;
  const cl_int status = guarded([&] {
    programs.add(program);
    return CL_SUCCESS;
  });
  if (status == CL_SUCCESS) return program;
  next->clReleaseProgram(program);
  if (statusOut != nullptr) *statusOut = status;
  return nullptr;
}

cl_int getProgramInfo(cl_program program, cl_program_info name, size_t size, void* value, size_t* needed) {
  const bool isAboutSource = name == CL_PROGRAM_SOURCE || name == CL_PROGRAM_IL || name == CL_PROGRAM_REFERENCE_COUNT;
  return next->clGetProgramInfo(isAboutSource ? program : programs.twinOf(program), name, size, value, needed);
}

std::string runtimeLog(cl_program twin, cl_device_id device) {
  size_t size = 0;
  if (twin != nullptr) next->clGetProgramBuildInfo(twin, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::vector<char> log(size + 1);
  if (size != 0) next->clGetProgramBuildInfo(twin, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  return log.data();
}

cl_int getProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name, size_t size,
                           void* value, size_t* needed) {
  return guarded([&] {
    if (const std::optional<Build> build = programs.buildOf(program)) {
      constexpr cl_build_status kFailed = CL_BUILD_ERROR;
      if (name == CL_PROGRAM_BUILD_LOG)
        return answer(build->log + runtimeLog(build->twin, device), size, value, needed);
      if (name == CL_PROGRAM_BUILD_OPTIONS) return answer(build->options, size, value, needed);
      if (name == CL_PROGRAM_BUILD_STATUS && build->twin == nullptr) {
        return answer(&kFailed, sizeof kFailed, size, value, needed);
      }
    }
    return next->clGetProgramBuildInfo(programs.twinOf(program), device, name, size, value, needed);
  });
}

cl_int retain(cl_program program, bool forKernel) {
  programs.count(program, forKernel ? 0 : 1, forKernel ? 1 : 0);
  return next->clRetainProgram(program);
}

cl_int release(cl_program program, bool forKernel) {
  if (cl_program twin = programs.count(program, forKernel ? 0 : -1, forKernel ? -1 : 0)) next->clReleaseProgram(twin);
  return next->clReleaseProgram(program);
}

/// Null for a kernel of any other program than a twin.
cl_program sourceOf(cl_kernel kernel) {
  cl_program twin = nullptr;
  next->clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), static_cast<void*>(&twin), nullptr);
  return programs.sourceOf(twin);
}

/// A kernel keeps its program alive, and to the application that is the source program.
cl_kernel holdSource(cl_kernel kernel) {
  if (cl_program source = kernel != nullptr ? sourceOf(kernel) : nullptr) retain(source, true);
  return kernel;
}

cl_int createKernelsInProgram(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* countOut) {
  cl_uint count = 0;
  const cl_int status = next->clCreateKernelsInProgram(programs.twinOf(program), room, kernels, &count);
  if (status != CL_SUCCESS) return status;
  if (kernels != nullptr) std::for_each_n(kernels, count, holdSource);
  if (countOut != nullptr) *countOut = count;
  return status;
}

cl_int releaseKernel(cl_kernel kernel) {
  cl_program source = sourceOf(kernel);
  const cl_int status = next->clReleaseKernel(kernel);
  if (source != nullptr) release(source, true);
  return status;
}

cl_int getKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t size, void* value, size_t* needed) {
  if (cl_program source = name == CL_KERNEL_PROGRAM ? sourceOf(kernel) : nullptr) {
    return answer(static_cast<const void*>(&source), sizeof(cl_program), size, value, needed);
  }
  return next->clGetKernelInfo(kernel, name, size, value, needed);
}

void fillDispatch() {
  dispatch = *next;
  dispatch.clCreateProgramWithSource = createProgramWithSource;
  dispatch.clBuildProgram = buildProgram;
  dispatch.clCompileProgram = compileProgram;
  dispatch.clLinkProgram = linkProgram;
  dispatch.clGetProgramInfo = getProgramInfo;
  dispatch.clGetProgramBuildInfo = getProgramBuildInfo;
  dispatch.clRetainProgram = [](cl_program program) { return retain(program, false); };
  dispatch.clReleaseProgram = [](cl_program program) { return release(program, false); };
  dispatch.clCreateKernel = [](cl_program program, const char* name, cl_int* status) {
    return holdSource(next->clCreateKernel(programs.twinOf(program), name, status));
  };
  dispatch.clCreateKernelsInProgram = createKernelsInProgram;
  dispatch.clCloneKernel = [](cl_kernel kernel, cl_int* status) {
    return holdSource(next->clCloneKernel(kernel, status));
  };
  dispatch.clRetainKernel = [](cl_kernel kernel) { return next->clRetainKernel(holdSource(kernel)); };
  dispatch.clReleaseKernel = releaseKernel;
  dispatch.clGetKernelInfo = getKernelInfo;
}

}  // namespace
}  // namespace layer

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info name, size_t size, void* value, size_t* needed) {
  constexpr cl_layer_api_version kVersion = CL_LAYER_API_VERSION_100;
  if (name == CL_LAYER_API_VERSION) return layer::answer(&kVersion, sizeof kVersion, size, value, needed);
  return name == CL_LAYER_NAME ? layer::answer("ocl2spv", size, value, needed) : CL_INVALID_VALUE;
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* entriesOut,
                                                  const cl_icd_dispatch** dispatchOut) {
  constexpr cl_uint kEntries = sizeof(cl_icd_dispatch) / sizeof(void*);
  if (entries < kEntries || target == nullptr || entriesOut == nullptr || dispatchOut == nullptr)
    return CL_INVALID_VALUE;
  layer::next = target;
  layer::fillDispatch();
  layer::owesCounts = true;
  *entriesOut = kEntries;
  *dispatchOut = &layer::dispatch;
  return CL_SUCCESS;
}

// Version 1.0.1 of the interface, which older headers lack. Khronos's loader skips a layer without it in silence.
extern "C" [[gnu::visibility("default")]] cl_int clInitLayerWithProperties(cl_uint entries,
                                                                           const cl_icd_dispatch* target,
                                                                           cl_uint* entriesOut,
                                                                           const cl_icd_dispatch** dispatchOut,
                                                                           const cl_properties* properties) {
  if (properties != nullptr && properties[0] != 0) return CL_INVALID_PROPERTY;
  return clInitLayer(entries, target, entriesOut, dispatchOut);
}

extern "C" [[gnu::visibility("default")]] cl_int clDeinitLayer() {
  layer::printCounts();
  return CL_SUCCESS;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
