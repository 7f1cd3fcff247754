// Functions that only hand their arguments on.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace ocl2spv::adapt::pointers {

/// An internal function with one empty block.
llvm::Function& addForwarder(llvm::Module& module, llvm::FunctionType* type, const llvm::Twine& name);

/// One that takes a `selector` and then the arguments of `call`.
llvm::Function& addDispatcher(const llvm::CallInst& call, llvm::Type* selector);

/// Ends the builder's block with a call that gets the function's last arguments, and with the return of its result.
llvm::CallInst& forward(llvm::IRBuilder<>& builder, llvm::FunctionCallee callee);

void replaceWithDispatch(llvm::CallInst& call, llvm::Function& dispatcher, llvm::Value* selector);

/// Whether the use of a function is a call of it and nothing else.
bool isCallee(const llvm::Use& use);

}  // namespace ocl2spv::adapt::pointers
