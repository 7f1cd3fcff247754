// Builtins, known by what they write. Their names are the registry's business.
#pragma once

#include <optional>

#include "builtins/registry/meetings.h"
#include "builtins/registry/symbols.h"
#include "ir/names.h"

namespace ocl2spv::ir {

/// Whether the function is an intrinsic or a builtin, and so needs no body.
bool isBuiltin(const Function& function);
/// Whether the function is a builtin that writes this instruction. It may be null.
bool writes(const Function* function, spv::Op opcode);
/// The direct calls of all such builtins.
llvm::SmallVector<CallInst*> callsThatWrite(llvm::Module& module, spv::Op opcode);
bool isPrintf(const Function& function);
/// Of the kind None unless the function is a barrier or a function of a whole group.
builtins::Meeting meetingOf(const Function& function);
inline bool isMeeting(const Function& function) { return meetingOf(function).kind != builtins::Meeting::Kind::None; }

/// The instruction that the lowering writes for an intrinsic that is not expanded. It treats each lane apart.
std::optional<OpenCLLIB::Entrypoints> nativeForm(llvm::Intrinsic::ID id);

/// The intrinsic that computes what the builtin does, from the same operands. Null if there is none.
Function* intrinsicLike(Function& builtin);

/// The instruction of OpenCL.std that an intrinsic or a builtin is.
std::optional<OpenCLLIB::Entrypoints> extendedOf(const Function& function);

/// A declaration that stands for the builtin `symbol`, whatever else has that name in the module.
Function& declareVariant(llvm::Module& module, llvm::StringRef symbol, llvm::FunctionType* type);
/// Makes a call of a builtin or an intrinsic name a declaration with the types that its arguments have now.
void redeclareCallee(CallInst& call);

}  // namespace ocl2spv::ir
