#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/compile.h"
#include "harness/files.h"
#include "harness/paths.h"
#include "harness/process.h"
#include "harness/runtime.h"

namespace ocl2spv::test {
namespace {

class Samples : public testing::Test {
 protected:
  const std::string answer = "The squares of 1 to 256 add up to 5625216: right\n";
  const std::string source = readFile(sourcePath("samples/sum_of_squares.cl"));
  const TempFolder folder;
  const std::string bitcode = folder.write("sum.bc", compile(source, {.flags = "-cl-std=CL1.2"}));
};

TEST_F(Samples, TheCClientTranslatesAndRuns) {
  EXPECT_EQ(outputOf(onRuntime({buildPath("bin/c_client"), bitcode})), answer);
}

TEST_F(Samples, TheCClientRunsTheCommandsModule) {
  outputOf({buildPath("bin/ocl2spv"), bitcode, "-o", folder.path("sum.spv")});
  EXPECT_EQ(outputOf(onRuntime({buildPath("bin/c_client"), folder.path("sum.spv")})), answer);
}

TEST_F(Samples, TheCClientPrintsTheLogOfARefusal) {
  const ProcessResult result =
      runProcess(onRuntime({buildPath("bin/c_client"), sourcePath("samples/sum_of_squares.cl")}));
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, testing::HasSubstr("[not-bitcode]"));
}

TEST_F(Samples, TheCppClientReflectsAndRuns) {
  EXPECT_EQ(outputOf(onRuntime({buildPath("bin/cpp_client"), bitcode})),
            "sum_of_squares needs groups of 16 and 64 bytes of local memory\n" + answer);
}

TEST_F(Samples, TheVulkanClientReflectsAndRuns) {
  if (!Device::current().isVulkan()) GTEST_SKIP() << "it needs Vulkan";
  const ProcessResult result = runProcess(onRuntime({buildPath("bin/vulkan_client"), bitcode}),
                                          {.environment = {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"}});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out + result.err, "sum_of_squares needs groups of 16\n" + answer);
}

}  // namespace
}  // namespace ocl2spv::test
