#include <gmock/gmock.h>
#include <gtest/gtest.h>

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
  const ProcessResult result =
      runProcess({buildPath("bin/ocl2spv-coverage"), "--names=upsample", "--triple=spir", "--ocl2spv", translator},
                 {.folder = folder.path()});
  EXPECT_EQ(result.status, 1) << result.err;
  // Three widths, two signs and six vector sizes.
  EXPECT_THAT(result.out, testing::ContainsRegex("All +36 +35 +0 +0 +1\n"));
  EXPECT_THAT(result.out, HasSubstr("miss: overloads/CL3.0/upsample(int, unsigned int)\n"));
}

}  // namespace
}  // namespace ocl2spv::test
