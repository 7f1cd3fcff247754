#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/IR/Module.h>

#include <optional>
#include <string>

namespace ocl2spv::input {

/// The data layout for a module that states none. It is needed while reading, for default alignments.
std::optional<std::string> layoutIfMissing(llvm::StringRef triple, llvm::StringRef layout);

/// Refuses a module for another machine, or whose data layout puts data elsewhere than an OpenCL device does.
void checkTarget(llvm::Module& module);

}  // namespace ocl2spv::input
