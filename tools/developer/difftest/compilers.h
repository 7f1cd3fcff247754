// The outside programs that a batch runs.
#pragma once

#include <string>
#include <vector>

namespace ocl2spv::difftest {

/// Says what comes next, for whoever has to explain a crash.
void announce(const std::string& stage);

std::string llvmTool(const std::string& name);
void clang(std::vector<std::string> arguments);
/// The language is OpenCL C unless `flags` name another.
void compileForDevice(const std::string& source, const std::vector<std::string>& flags, const std::string& bitcode);

}  // namespace ocl2spv::difftest
