#include "harness/paths.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>

namespace ocl2spv::test {

std::string sourcePath(std::string_view relative) { return OCL2SPV_SOURCE_DIR "/" + std::string(relative); }

std::string buildPath(std::string_view relative) { return OCL2SPV_BINARY_DIR "/" + std::string(relative); }

std::string llvmToolPath(std::string_view name) { return OCL2SPV_LLVM_TOOLS "/" + std::string(name); }

std::string ownPath() {
  const std::filesystem::path running = std::filesystem::read_symlink("/proc/self/exe");
  return running.filename().string().starts_with("ld-linux") ? std::filesystem::canonical(program_invocation_name)
                                                             : running;
}

std::string spirvValPath() {
  const char* path = std::getenv("OCL2SPV_SPIRV_VAL");
  return path != nullptr ? path : OCL2SPV_SPIRV_VAL;
}

bool hasSharedLlvm() { return OCL2SPV_SHARED_LLVM != 0; }

}  // namespace ocl2spv::test
