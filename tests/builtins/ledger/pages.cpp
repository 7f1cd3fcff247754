#include "ledger/pages.h"

#include <gtest/gtest.h>

#include <cstdlib>

#include "harness/files.h"
#include "harness/paths.h"

namespace ocl2spv::test {

void expectPage(const std::string& path, const std::string& text) {
  if (std::getenv("OCL2SPV_UPDATE_DOCS") != nullptr) writeFile(sourcePath(path), text);
  EXPECT_EQ(readFile(sourcePath(path)), text) << "Run this test with OCL2SPV_UPDATE_DOCS=1 to write " << path;
}

}  // namespace ocl2spv::test
