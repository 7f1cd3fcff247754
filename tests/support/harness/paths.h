#pragma once

#include <string>
#include <string_view>

namespace ocl2spv::test {

/// A file of the repository, such as "samples/saxpy.cl".
std::string sourcePath(std::string_view relative);

/// A file of the build folder, such as "bin/ocl2spv".
std::string buildPath(std::string_view relative);

/// A program of LLVM, such as "opt".
std::string llvmToolPath(std::string_view name);

/// The running program. Under Mesa's launcher, /proc/self/exe is the dynamic loader instead.
std::string ownPath();

/// The external validator: OCL2SPV_SPIRV_VAL from the environment, else from CMake. Empty if there is none.
std::string spirvValPath();

/// Whether this build links the system's shared LLVM.
bool hasSharedLlvm();

}  // namespace ocl2spv::test
