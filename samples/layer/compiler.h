#pragma once

#include <ocl2spv/target.hpp>

#include <string>
#include <vector>

namespace layer {

struct Header {
  std::string name;
  std::string text;
};

struct Request {
  std::string source;
  std::string options;  ///< As given to clBuildProgram or clCompileProgram.
  std::vector<Header> headers;
  ocl2spv::DeviceProfile device;
  bool forLinking = false;
};

struct Compilation {
  std::string spirv;  ///< Empty on failure.
  std::string log;
  bool hasBadOptions = false;
};

/// Runs the program that OCL2SPV_LAYER_COMPILER names, or ocl2spv from PATH. Clang thus stays out of the application.
Compilation compile(const Request& request);

}  // namespace layer
