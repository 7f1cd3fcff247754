#pragma once

#include <string>
#include <string_view>

namespace ocl2spv::test {

/// The major version of the LLVM in this build.
inline constexpr int kOwnClang = OCL2SPV_LLVM_MAJOR;
/// Such as "clang-22".
std::string clangProgram(int version = kOwnClang);

struct Clang {
  int version = kOwnClang;  ///< Or 14 or 19.
  std::string triple = "spir64";
  /// Words split at blanks. They follow "-cl-std=CL2.0 -O2", so "-O0", "-cl-std=CL3.0" or "-cl-std=clc++2021" win.
  std::string flags;
  /// Declare the builtins with opencl-c.h, which has more vendor extensions than clang's quicker table.
  bool fullHeader = false;
};

/// Bitcode for OpenCL C or C++ for OpenCL text, which clang sees as "test.cl". Throws clang's errors.
std::string compile(std::string_view source, const Clang& clang = {});

/// Clang's bitcode for the device's side of HIP text, which may use DEVICE and KERNEL. The flags follow "-O2".
std::string compileHip(std::string_view source, std::string_view flags = "");

/// The same for C with OpenMP's target regions, for spirv64-intel.
std::string compileOpenMp(std::string_view source, std::string_view flags = "");

}  // namespace ocl2spv::test
