// Builtins, known by what they write. Their names are the registry's business.
#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <optional>

#include "builtins/registry/meetings.h"
#include "builtins/registry/symbols.h"

namespace ocl2spv::ir {

/// Whether the function is an intrinsic or a builtin, and so needs no body.
bool isBuiltin(const llvm::Function& function);
/// Whether the function is a builtin that writes this instruction. It may be null.
bool writes(const llvm::Function* function, spv::Op opcode);
/// The direct calls of all such builtins.
llvm::SmallVector<llvm::CallInst*> callsThatWrite(llvm::Module& module, spv::Op opcode);
bool isPrintf(const llvm::Function& function);
/// Of the kind None unless the function is a barrier or a function of a whole group.
builtins::Meeting meetingOf(const llvm::Function& function);
inline bool isMeeting(const llvm::Function& function) {
  return meetingOf(function).kind != builtins::Meeting::Kind::None;
}

/// The instruction that the lowering writes for an intrinsic that is not expanded. It treats each lane apart.
std::optional<OpenCLLIB::Entrypoints> nativeForm(llvm::Intrinsic::ID id);

/// The instruction of OpenCL.std that an intrinsic or a builtin is.
std::optional<OpenCLLIB::Entrypoints> extendedOf(const llvm::Function& function);

/// A declaration that stands for the builtin `symbol`, whatever else has that name in the module.
llvm::Function& declareVariant(llvm::Module& module, llvm::StringRef symbol, llvm::FunctionType* type);
/// Makes a call of a builtin or an intrinsic name a declaration with the types that its arguments have now.
void redeclareCallee(llvm::CallInst& call);

}  // namespace ocl2spv::ir
