#pragma once

#include <ocl2spv/target.hpp>

#include <optional>
#include <string>
#include <vector>

namespace layer {

struct Header {
  std::string name;
  std::string text;
};

struct Request {
  std::string source;
  std::string options;  ///< Those of clBuildProgram or clCompileProgram that are about the source.
  std::vector<Header> headers;
  ocl2spv::DeviceProfile device;
  bool forLinking = false;
};

struct Compilation {
  std::string spirv;    ///< Empty on failure.
  std::string bitcode;  ///< What it was made of, if that is known.
  std::string log;
  bool hasBadOptions = false;
};

/// Mesa links only modules of one SPIR-V version, so all that are to be linked get the device's newest.
std::optional<ocl2spv::SpirvVersion> pinnedVersion(const Request& request);

/// In this process, unless OCL2SPV_LAYER_COMPILER names a program. OCL2SPV_LAYER_DUMP names a folder for copies.
Compilation compile(const Request& request);

}  // namespace layer
