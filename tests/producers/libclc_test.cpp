// Mesa takes most builtins from libclc, which it reads as SPIR-V. Here that module is ours.
#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

#include "harness/conditions.h"
#include "harness/paths.h"
#include "harness/process.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

constexpr std::string_view kLibrary = "spirv64-mesa3d-.spv";

// The test below starts this one in a process of its own.
TEST(WithLibclc, SineAndPowerAreRight) {
  suitCurrentDevice();
  const std::vector<float> in{0.5F, 1.25F, 3.0F, 100.0F};
  std::vector<float> out(2 * in.size());
  Program::fromSpirv(translateSource(R"(
      kernel void k(global const float* in, global float* out) {
        size_t i = get_global_id(0);
        out[2 * i] = sin(in[i]);
        out[2 * i + 1] = pow(in[i], 2.5f);
      })"))
      .run("k", {.global = {in.size()}}, {buffer(in), buffer(out)});
  for (std::size_t i = 0; i < in.size(); ++i) {
    EXPECT_FLOAT_EQ(out[2 * i], std::sin(in[i]));
    EXPECT_FLOAT_EQ(out[(2 * i) + 1], std::pow(in[i], 2.5F));
  }
}

TEST(Libclc, ServesMesaAfterARoundTrip) {
  const char* debians = std::getenv("OCL2SPV_LIBCLC");
  const char* llvmSpirv = std::getenv("OCL2SPV_LLVM_SPIRV");
  ASSERT_TRUE(debians != nullptr && llvmSpirv != nullptr);
  const TempFolder folder;
  const auto runOnMesa = [&] {
    return runProcess(onRuntime({ownPath(), "--gtest_filter=WithLibclc.*"}),
                      {.environment = {"OCL2SPV_LIBCLC=" + folder.path(), "MESA_SHADER_CACHE_DISABLE=true"}});
  };
  EXPECT_NE(runOnMesa().status, 0) << "Mesa does not need the file that this test replaces";

  outputOf({llvmSpirv, "-r", "--spirv-target-env=SPV-IR", std::string(debians) + "/" + std::string(kLibrary), "-o",
            folder.path("libclc.bc")});
  outputOf({buildPath("bin/ocl2spv"), "--library", "--spirv-max-version=1.1", "--spirv-ext=-all",
            folder.path("libclc.bc"), "-o", folder.path(kLibrary)});
  const ProcessResult result = runOnMesa();
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_THAT(result.out, testing::HasSubstr("[  PASSED  ] 1 test"));
}

}  // namespace
}  // namespace ocl2spv::test
