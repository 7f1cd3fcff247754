#include "harness/paths.h"

#include <cstdlib>

namespace ocl2spv::test {

std::string sourcePath(std::string_view relative) { return OCL2SPV_SOURCE_DIR "/" + std::string(relative); }

std::string buildPath(std::string_view relative) { return OCL2SPV_BINARY_DIR "/" + std::string(relative); }

std::string spirvValPath() {
  const char* path = std::getenv("OCL2SPV_SPIRV_VAL");
  return path != nullptr ? path : OCL2SPV_SPIRV_VAL;
}

}  // namespace ocl2spv::test
