#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "harness/files.h"
#include "harness/paths.h"
#include "harness/process.h"

#define SKIP_WITHOUT_READER() \
  if (std::getenv("OCL2SPV_LLVM_SPIRV") == nullptr) GTEST_SKIP() << "OCL2SPV_LLVM_SPIRV is not set"

namespace ocl2spv::test {

/// The text of the LLVM module that the Khronos translator makes of the words.
inline std::string readBack(const Words& words) {
  const TempFolder folder;
  const char* reader = std::getenv("OCL2SPV_LLVM_SPIRV");
  outputOf({reader != nullptr ? reader : "llvm-spirv", "-r", "--spirv-preserve-auxdata", "--spirv-target-env=SPV-IR",
            folder.write("module.spv", asBytes(words)), "-o", folder.path("module.bc")});
  return outputOf({llvmToolPath("llvm-dis"), folder.path("module.bc"), "-o", "-"});
}

}  // namespace ocl2spv::test
