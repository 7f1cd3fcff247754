// Functions that only hand their arguments on.
#pragma once

#include "passes/job.h"

namespace ocl2spv::passes::emulate::pointers {

/// An empty function that takes a `selector` and then the arguments of `call`.
Function& addDispatcher(const CallInst& call, Type* selector);

/// Ends the builder's block with a call that gets the function's last arguments, and with the return of its result.
CallInst& forward(llvm::IRBuilder<>& builder, llvm::FunctionCallee callee);

void replaceWithDispatch(CallInst& call, Function& dispatcher, Value* selector);

}  // namespace ocl2spv::passes::emulate::pointers
