// LLVM's instructions, by subject. Each function writes into the open block and may throw Refusal.
#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicInst.h>

#include <optional>

#include "lower/function_writer.h"

namespace ocl2spv::lower {

// instructions.cpp
/// Any instruction but a phi or a terminator. Returns its result, if it has one.
spirv::Value writeInstruction(FunctionWriter& writer, const llvm::Instruction& instruction);
void decorateResult(FunctionWriter& writer, const llvm::Instruction& instruction, spirv::Value result);

// arithmetic.cpp
spirv::Value writeBinary(FunctionWriter& writer, const llvm::BinaryOperator& operation);
spirv::Value writeComparison(FunctionWriter& writer, const llvm::CmpInst& comparison);
spirv::Value writeConversion(FunctionWriter& writer, const llvm::CastInst& cast);

// indices.cpp
/// For an index that is a sum with a constant. No value for any other sext.
spirv::Value writeIndexSum(FunctionWriter& writer, const llvm::SExtInst& index);

// composites.cpp
spirv::Value writeLaneAccess(FunctionWriter& writer, const llvm::Instruction& access);
spirv::Value writeShuffle(FunctionWriter& writer, const llvm::ShuffleVectorInst& shuffle);
spirv::Value writeMemberAccess(FunctionWriter& writer, const llvm::Instruction& access);

// memory.cpp
spirv::Value writeAlloca(FunctionWriter& writer, const llvm::AllocaInst& alloca);
spirv::Value writeLoad(FunctionWriter& writer, const llvm::LoadInst& load);
void writeStore(FunctionWriter& writer, const llvm::StoreInst& store);
void writeLifetime(FunctionWriter& writer, const llvm::IntrinsicInst& marker);
void writeCopy(FunctionWriter& writer, const llvm::MemCpyInst& copy);

// atomics.cpp
/// An atomic load or store, atomicrmw, cmpxchg or fence.
spirv::Value writeAtomic(FunctionWriter& writer, const llvm::Instruction& instruction);

// control_flow.cpp
void writeTerminator(FunctionWriter& writer, const llvm::Instruction& terminator);
using LoopControl = llvm::SmallVector<spirv::Operand, 2>;
/// Empty if the hints say nothing that SPIR-V can.
LoopControl loopControlOf(spirv::Module& module, const llvm::MDNode& hints);
/// Follows the header's phis. Returns the label of a merge block that the function must still define, if any.
spirv::Id writeLoopHeader(FunctionWriter& writer, const llvm::BasicBlock& header);

// calls.cpp
spirv::Value writeCall(FunctionWriter& writer, const llvm::CallInst& call);

// intrinsics.cpp
/// Returns nothing at all if the intrinsic has no row.
std::optional<spirv::Value> writeIntrinsic(FunctionWriter& writer, const llvm::IntrinsicInst& call);

}  // namespace ocl2spv::lower
