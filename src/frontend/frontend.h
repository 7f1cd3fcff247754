// Clang, from OpenCL source to an LLVM module. Nothing of Clang shows in this header.
#pragma once

#include <string>
#include <string_view>

#include "dialect/compilation.h"

namespace ocl2spv::frontend {

using dialect::Goal;
using dialect::Outcome;
using dialect::Request;

/// Where files from memory seem to be. Messages, __FILE__ and debug information leave it out.
inline constexpr std::string_view kMemoryFolder = "/ocl2spv/memory/";

/// Safe from many threads.
Outcome compile(const Request& request);

/// Optimises a linked module, if a part of it is precompiled.
void optimiseLinked(llvm::Module& module, bool isLibrary);

std::string bitcodeOf(const llvm::Module& module);

/// What Clang would find now where it made this probe.
dialect::Probe repeat(const dialect::Probe& probe);

}  // namespace ocl2spv::frontend
