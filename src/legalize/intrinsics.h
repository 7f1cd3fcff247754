// Intrinsics that the lowering has no row for become plain IR. An expansion works on integers of any width and
// vectors of any length, and may use other intrinsics: later rewrites deal with both.
#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <spirv/unified1/OpenCL.std.h>

#include <optional>

namespace ocl2spv::legalize {

class Builder;

/// Writes the meaning of a call just before it, and returns its result, if it has one.
using Expansion = llvm::Value* (*)(Builder&, llvm::CallInst&);

/// Null if `call` is to stay as it is.
Expansion expansionOf(llvm::Intrinsic::ID id, const llvm::CallInst& call);

/// The instruction that the lowering writes for an intrinsic that is not expanded. It treats each lane apart.
std::optional<OpenCLLIB::Entrypoints> nativeForm(llvm::Intrinsic::ID id);

// The families, one in each file of intrinsics/.
Expansion floatingExpansion(llvm::Intrinsic::ID id, const llvm::CallInst& call);
Expansion hintExpansion(llvm::Intrinsic::ID id, const llvm::CallInst& call);
Expansion integerExpansion(llvm::Intrinsic::ID id, const llvm::CallInst& call);
Expansion maskedExpansion(llvm::Intrinsic::ID id, const llvm::CallInst& call);
Expansion memoryExpansion(llvm::Intrinsic::ID id, const llvm::CallInst& call);
Expansion spirvExpansion(llvm::Intrinsic::ID id, const llvm::CallInst& call);
Expansion vectorExpansion(llvm::Intrinsic::ID id, const llvm::CallInst& call);

}  // namespace ocl2spv::legalize
