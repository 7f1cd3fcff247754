// The classes of LLVM that the toolkit and the passes name without their namespace.
#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include "support/llvm_versions.h"

namespace ocl2spv::ir {

using llvm::AllocaInst, llvm::Argument, llvm::AtomicRMWInst, llvm::BasicBlock, llvm::CallInst, llvm::Constant,
    llvm::ConstantExpr, llvm::ConstantInt, llvm::Function, llvm::GlobalVariable, llvm::Instruction, llvm::LoadInst,
    llvm::PHINode, llvm::StoreInst, llvm::Type, llvm::Use, llvm::Value;

}  // namespace ocl2spv::ir
