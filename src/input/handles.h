// SPIR-V can neither cast nor compare an event, a queue or a reserve id, yet OpenCL C compares them and spells the null
// ones as numbers. Going through a private variable keeps the bits, so all of these still agree with each other.
#pragma once

#include <llvm/IR/Instruction.h>
#include <llvm/IR/Module.h>

namespace ocl2spv::input {

/// Makes `use` see the bits of its value as a `type` of the same size.
void reinterpretOperand(llvm::Use& use, llvm::Type* type);

/// Replaces the casts and comparisons of handles that clang 17 and later write although LLVM forbids them.
/// Returns whether a number was cast to a handle.
bool repairHandles(llvm::Module& module);

}  // namespace ocl2spv::input
