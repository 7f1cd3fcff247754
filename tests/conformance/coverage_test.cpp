#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "harness/process.h"
#include "stand_in.h"

namespace ocl2spv::test {
namespace {

using testing::HasSubstr;

TEST(Coverage, NamesTheOneOverloadThatIsMissed) {
  const TempFolder folder;
  const std::string translator = standIn(folder, R"(
    [[ $in == */upsample.bc || $in == */_Z8upsampleij.* ]] && exit 1
    exec "$real" "$@")");
  const TempFolder temporary;
  const ProcessResult result =
      runProcess({buildPath("bin/ocl2spv-coverage"), "--names=upsample", "--triple=spir", "--ocl2spv", translator},
                 {.environment = {"TMPDIR=" + temporary.path()}, .folder = folder.path()});
  EXPECT_EQ(result.status, 1) << result.err;
  // Three widths, two signs and six vector sizes.
  EXPECT_THAT(result.out, testing::ContainsRegex("All +36 +35 +0 +0 +1\n"));
  EXPECT_THAT(result.out, HasSubstr("miss: overloads/CL3.0/upsample(int, unsigned int)\n"));
  EXPECT_FALSE(std::filesystem::is_empty(temporary.path())) << "the missed call is not kept";
}

TEST(Coverage, LeavesFilesOnlyWhereItIsToldTo) {
  const TempFolder folder;
  const ProcessOptions there{.environment = {"TMPDIR=" + folder.path()}, .folder = folder.path()};
  outputOf({buildPath("bin/ocl2spv-coverage"), "--names=mad24"}, there);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  outputOf({buildPath("bin/ocl2spv-coverage"), "--names=mad24", "--overloads-dir=calls"}, there);
  EXPECT_TRUE(std::filesystem::exists(folder.path("calls/CL3.0/mad24.bc")));
}

}  // namespace
}  // namespace ocl2spv::test
