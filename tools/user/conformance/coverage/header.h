#pragma once

#include <string>
#include <vector>

#include "common/system.h"

namespace ocl2spv::conformance {

/// A function that clang's opencl-c.h declares. Types are spelled in the language that it was read as.
struct Overload {
  std::string name;
  std::string symbol;
  std::string result;
  std::vector<std::string> parameters;
};

/// One way to read the header.
struct Dialect {
  std::string name;
  Words options;
};

/// Every language version, and OpenCL C 3.0 also without the generic address space, which replaces many overloads.
std::vector<Dialect> dialects(const std::string& triple);

/// Reads the header with every extension and feature on. Those that the header asks about but Clang does not define are
/// added to the dialect's options.
std::vector<Overload> readHeader(Dialect& dialect);

}  // namespace ocl2spv::conformance
