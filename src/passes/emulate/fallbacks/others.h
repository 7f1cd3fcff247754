// The fallbacks that are more than one call.
#pragma once

#include "passes/emulate/fallbacks/library.h"

namespace ocl2spv::passes::emulate::fallbacks {

/// One of Intel's block reads or writes, as an access for each lane of its vector.
Value* accessBlock(Builder& builder, CallInst& call);
/// What is left of a barrier for a sub-group of one.
Value* fenceAlone(Builder& builder, CallInst& barrier, bool isSpirvSpelling);
/// Turns the loads of such a variable as __spirv_BuiltInSubgroupSize into calls, if the target lacks it.
void callForVariables(Job& job);
/// Each async copy is complete when it returns, so that a barrier can order it.
void awaitAsyncCopies(Job& job);

/// The functions that another module may call, with all that they call in turn.
Functions reachedFromOutside(Job& job);
/// For a call that is right only if the whole program is seen. As for traps, a module with kernels gives up the exports
/// that lead to one. Where that is not possible, the call is refused.
void keepFromOtherModules(Job& job, llvm::ArrayRef<CallInst*> calls, const std::string& need);

}  // namespace ocl2spv::passes::emulate::fallbacks
