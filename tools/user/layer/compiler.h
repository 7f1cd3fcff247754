#pragma once

#include <ocl2spv/target.hpp>

#include <optional>
#include <string>
#include <vector>

#include "objects.h"

namespace layer {

struct Header {
  std::string name;
  std::string text;
};

enum class Product : std::uint8_t {
  Program,
  Library,  ///< SPIR-V for the runtime to link.
  Object,
};

struct Request {
  std::string source;
  std::string options;  ///< Those of clBuildProgram or clCompileProgram that are about the source.
  std::vector<Header> headers;
  ocl2spv::DeviceProfile device;
  Product product = Product::Program;
  Objects objects;  ///< If there are any, they are linked, and the options are those for the runtime.
};

struct Compilation {
  std::string spirv;    ///< Empty on failure, and for an object.
  std::string bitcode;  ///< The object, or else the declarations of the kernels, if they are known.
  std::string log;
  bool hasBadOptions = false;
};

/// The device, with what OCL2SPV_LAYER_EMULATE adds to it.
ocl2spv::Target targetFor(const ocl2spv::DeviceProfile& device);

/// Mesa links only modules of one SPIR-V version, so all that are to be linked get the device's newest.
std::optional<ocl2spv::SpirvVersion> pinnedVersion(const Request& request);

/// Whether clCompileProgram may give an object. Otherwise another compiler may have to make its module.
bool keepsObjects();

/// In this process, unless OCL2SPV_LAYER_COMPILER names a program. OCL2SPV_LAYER_DUMP names a folder for copies.
Compilation compile(const Request& request);

}  // namespace layer
