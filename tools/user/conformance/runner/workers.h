// The parts of a sweep that read untrusted files. The engine starts the runner again for each, as a child process.
#pragma once

#include <ocl2spv/target.hpp>

#include <string>

namespace ocl2spv::conformance {

/// Prints a line "symbol HEX" for each name that the module must offer, and "family NAME" for the builtins it calls.
bool printFacts(const std::string& path);

/// Prints what is wrong with a SPIR-V module, and returns whether it is valid.
bool validateFile(const std::string& path, Environment environment);

}  // namespace ocl2spv::conformance
