// Intel's DPC++ builds the programs of sycl/ with ocl2spv in llvm-spirv's place, and its CPU runtime runs them.
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "harness/files.h"
#include "harness/paths.h"
#include "harness/process.h"

namespace ocl2spv::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Dpcpp : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    const char* prefix = std::getenv("OCL2SPV_DPCPP");
    ASSERT_NE(prefix, nullptr);
    prefix_ = prefix;
    // It notes each call, so that no test passes by DPC++'s own translator.
    const std::string wrapper = folder_.write("llvm-spirv", "#!/bin/sh\ntouch called\nexec ours/llvm-spirv \"$@\"\n");
    std::filesystem::permissions(wrapper, std::filesystem::perms::owner_all);
    std::filesystem::create_directory(folder_.path("ours"));
    std::filesystem::create_symlink(buildPath("bin/ocl2spv"), folder_.path("ours/llvm-spirv"));
  }

  [[nodiscard]] ProcessResult run(const std::vector<std::string>& command) const {
    return runProcess(command,
                      {.environment = {"PATH=" + prefix_ + "/bin:/usr/bin:/bin", "LD_LIBRARY_PATH=" + prefix_ + "/lib",
                                       "OCL_ICD_VENDORS=" + prefix_ + "/etc/OpenCL/vendors"},
                       .folder = folder_.path()});
  }

  [[nodiscard]] ProcessResult build(const std::string& name) const {
    const std::string source =
        folder_.write(name + ".cpp", readFile(sourcePath("tests/producers/sycl/" + name + ".sycl")));
    const bool isOptimised = GetParam();
    const ProcessResult result =
        run({prefix_ + "/bin/icpx", "-fsycl", "-w", isOptimised ? "-O2" : "-O0", isOptimised ? "-g0" : "-g",
             "-fsycl-device-code-split=per_kernel", "-B", folder_.path(), source, "-o", "program"});
    EXPECT_TRUE(std::filesystem::exists(folder_.path("called")));
    return result;
  }

  /// Returns what the program prints.
  [[nodiscard]] std::string buildAndRun(const std::string& name) const {
    const ProcessResult built = build(name);
    EXPECT_EQ(built.status, 0) << built.err;
    EXPECT_THAT(built.err, Not(HasSubstr(".bc: warning")));
    const ProcessResult ran = run({folder_.path("program")});
    EXPECT_EQ(ran.status, 0) << ran.err;
    return ran.out + ran.err;
  }

 private:
  TempFolder folder_;
  std::string prefix_;
};

TEST_P(Dpcpp, FeaturesGiveRightValues) {
  EXPECT_EQ(
      buildAndRun("values"),
      "division\nsubGroups\nshuffledHalves\nbfloats\ndirectedRounding\ndeviceGlobal\nspecializedArray\ncacheHints\n"
      "overlappingCopy\n");
}

TEST_P(Dpcpp, VirtualCallsCrossModules) { EXPECT_EQ(buildAndRun("virtual_calls"), "100 1 102 9\n"); }

TEST_P(Dpcpp, MatricesAndBindlessImagesLink) { EXPECT_EQ(buildAndRun("gpu"), ""); }

INSTANTIATE_TEST_SUITE_P(At, Dpcpp, testing::Bool(),
                         [](const auto& info) { return info.param ? "Optimised" : "Unoptimised"; });

}  // namespace
}  // namespace ocl2spv::test
