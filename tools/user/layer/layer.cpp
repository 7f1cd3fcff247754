// An OpenCL loader layer that builds an application's source programs with Clang and ocl2spv.

#include <CL/cl_layer.h>

#include <atomic>
#include <cstdio>

#include "calls.h"

namespace layer {
namespace {

cl_icd_dispatch dispatch;
std::atomic<bool> owesCounts;

// A loader that does not call clDeinitLayer leaves this to the end of the process.
[[gnu::destructor]] void printCounts() {
  if (owesCounts.exchange(false)) std::fprintf(stderr, "ocl2spv layer: %s\n", takeCounts().c_str());
}

void fillDispatch() {
  dispatch = *next;
  takeOverBuilds(dispatch);
  takeOverDevices(dispatch);
  takeOverLinks(dispatch);
  takeOverKernels(dispatch);
  takeOverQueries(dispatch);
}

}  // namespace
}  // namespace layer

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info name, size_t size, void* value, size_t* needed) {
  const layer::Answer answer{size, value, needed};
  if (name == CL_LAYER_API_VERSION) return answer.with<cl_layer_api_version>(CL_LAYER_API_VERSION_100);
  return name == CL_LAYER_NAME ? answer.withText("ocl2spv") : CL_INVALID_VALUE;
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* entriesOut,
                                                  const cl_icd_dispatch** dispatchOut) {
  constexpr cl_uint kEntries = sizeof(cl_icd_dispatch) / sizeof(void*);
  if (entries < kEntries || target == nullptr || entriesOut == nullptr || dispatchOut == nullptr)
    return CL_INVALID_VALUE;
  layer::next = target;
  layer::fillDispatch();
  layer::owesCounts = layer::setting("OCL2SPV_LAYER_COUNTS") == "1";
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
