// Loads the layer in the way of Khronos's loader, which asks for the functions of version 1.0.1 of the interface.

#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <array>

#include "harness/paths.h"

namespace ocl2spv::test {
namespace {

TEST(LayerInterface, StartsWithPropertiesAndEndsOnce) {
  setenv("OCL2SPV_LAYER_COUNTS", "1", 1);
  void* library = dlopen(buildPath("lib/libocl2spv_layer.so").c_str(), RTLD_NOW);
  ASSERT_NE(library, nullptr);
  using Start = cl_int (*)(cl_uint, const cl_icd_dispatch*, cl_uint*, const cl_icd_dispatch**, const cl_properties*);
  const auto start = reinterpret_cast<Start>(dlsym(library, "clInitLayerWithProperties"));
  const auto end = reinterpret_cast<cl_int (*)()>(dlsym(library, "clDeinitLayer"));
  ASSERT_NE(start, nullptr);
  ASSERT_NE(end, nullptr);

  constexpr cl_uint kEntries = sizeof(cl_icd_dispatch) / sizeof(void*);
  cl_icd_dispatch runtime{};
  runtime.clBuildProgram = [](auto...) -> cl_int { return CL_COMPILER_NOT_AVAILABLE; };
  cl_uint entries = 0;
  const cl_icd_dispatch* layer = nullptr;
  constexpr std::array<cl_properties, 3> kUnknown{1, 1, 0};
  EXPECT_EQ(start(kEntries, &runtime, &entries, &layer, kUnknown.data()), CL_INVALID_PROPERTY);
  EXPECT_EQ(start(1, &runtime, &entries, &layer, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(start(kEntries, &runtime, &entries, &layer, &kUnknown.back()), CL_SUCCESS);
  ASSERT_EQ(start(kEntries + 1, &runtime, &entries, &layer, nullptr), CL_SUCCESS);
  EXPECT_EQ(entries, kEntries);
  EXPECT_NE(layer->clBuildProgram, runtime.clBuildProgram);
  EXPECT_EQ(layer->clBuildProgram(nullptr, 0, nullptr, "", nullptr, nullptr), CL_COMPILER_NOT_AVAILABLE);

  testing::internal::CaptureStderr();
  EXPECT_EQ(end(), CL_SUCCESS);
  EXPECT_EQ(end(), CL_SUCCESS);
  dlclose(library);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "ocl2spv layer: 0 translated, 0 refused\n");
}

}  // namespace
}  // namespace ocl2spv::test
