// An OpenCL driver on Vulkan, with just the calls that the tests and benchmarks make. It has no compiler:
// clCreateProgramWithIL takes a module for Vulkan. OCL_ICD_VENDORS names this library to the loader.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <mutex>
#include <string_view>
#include <tuple>

#include "vulkan_driver/calls.h"
#include "vulkan_driver/gpu.h"

namespace ocl2spv::vulkan {
namespace {

cl_int refuseCall() { return CL_INVALID_OPERATION; }

/// For a call that returns a handle or an address. Its last parameter, if it is of the type, takes the status.
template <class Made, class... Parameters>
void refuseToMake(Made* (*&entry)(Parameters...)) {
  entry = [](Parameters... arguments) -> Made* {
    [[maybe_unused]] const auto last = std::get<sizeof...(Parameters) - 1>(std::tuple(arguments...));
    if constexpr (std::is_same_v<decltype(last), cl_int* const>) {
      if (last != nullptr) *last = CL_INVALID_OPERATION;
    }
    return nullptr;
  };
}

cl_icd_dispatch makeTable() {
  // C's calling conventions let one function stand in for all that return a status.
  std::array<cl_int (*)(), sizeof(cl_icd_dispatch) / sizeof(void*)> refusals{};
  refusals.fill(refuseCall);
  auto table = std::bit_cast<cl_icd_dispatch>(refusals);
  [](auto&... entries) { (refuseToMake(entries), ...); }(
      table.clCreateContextFromType, table.clCreateCommandQueue, table.clCreateSubBuffer, table.clCreateImage2D,
      table.clCreateImage3D, table.clCreateBufferWithProperties, table.clCreateImageWithProperties, table.clCreatePipe,
      table.clCreateSampler, table.clCreateProgramWithSource, table.clCreateProgramWithBinary,
      table.clCreateProgramWithBuiltInKernels, table.clLinkProgram, table.clCloneKernel, table.clCreateUserEvent,
      table.clEnqueueMapBuffer, table.clEnqueueMapImage, table.clSVMAlloc, table.clGetExtensionFunctionAddress,
      table.clGetExtensionFunctionAddressForPlatform);
  addPlatformCalls(table);
  addMemoryCalls(table);
  addProgramCalls(table);
  return table;
}

}  // namespace

const cl_icd_dispatch& dispatchTable() {
  static const cl_icd_dispatch kTable = makeTable();
  return kTable;
}

cl_int guarded(const std::function<void()>& work) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  try {
    work();
    check(VK_SUCCESS, "the call");
    return CL_SUCCESS;
  } catch (const Refusal& refusal) {
    return refusal.status;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "ocl2spv on Vulkan: %s\n", error.what());
    return CL_OUT_OF_RESOURCES;
  }
}

}  // namespace ocl2spv::vulkan

/// The one symbol that the loader needs.
extern "C" [[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* func_name) {
  const cl_icd_dispatch& table = ocl2spv::vulkan::dispatchTable();
  const std::string_view name = func_name;
  if (name == "clIcdGetPlatformIDsKHR") return reinterpret_cast<void*>(table.clGetPlatformIDs);
  return name == "clGetPlatformInfo" ? reinterpret_cast<void*>(table.clGetPlatformInfo) : nullptr;
}
