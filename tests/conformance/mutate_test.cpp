#include <gmock/gmock.h>

#include "harness/files.h"
#include "harness/paths.h"
#include "harness/process.h"

namespace ocl2spv::test {
namespace {

TEST(Mutants, AreTranslatedOrRefused) {
  const TempFolder folder;
  // A sanitizer cannot run under a limit on memory.
  const ProcessResult result =
      runProcess({buildPath("bin/ocl2spv-mutate"), "--count=300", "--memory-limit=0", "--time-limit=60", "--keep",
                  folder.path(), sourcePath("tools/developer/fuzz/seeds/pipeline")});
  EXPECT_EQ(result.status, 0) << result.out << result.err;
}

}  // namespace
}  // namespace ocl2spv::test
