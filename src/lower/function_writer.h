#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>

#include <cstddef>
#include <cstdint>
#include <utility>

#include "lower/addresses.h"
#include "lower/block_plan.h"
#include "lower/context.h"

namespace ocl2spv::lower {

namespace debug {
class Annotator;
}

/// Walks a function once and keeps track of its values. The instructions themselves are written by the functions of
/// instructions.h. One writer serves a whole module, so that its tables are allocated once.
class FunctionWriter final : public Scope {
 public:
  /// `annotator` is null if there is no debug information to write.
  FunctionWriter(Context& context, debug::Annotator* annotator);

  void write(const llvm::Function& function);

  [[nodiscard]] Context& context() const { return context_; }
  [[nodiscard]] spirv::Module& module() const { return context_.module; }
  [[nodiscard]] FunctionRecord& record() const { return *record_; }
  BlockPlan& plan() { return plan_; }
  spirv::Type typeOf(const llvm::Value& value) { return context_.types.get(value.getType()); }

  /// An argument, or an instruction that is written by now; otherwise no value.
  [[nodiscard]] spirv::Value written(const llvm::Value* value) const { return values_.lookup(value); }
  spirv::Value operand(const llvm::Value* value) override;
  spirv::Value pointerTo(const llvm::Value* pointer, spirv::Type pointee) override;
  /// Casts a pointer if it has another type; other values have the type already.
  spirv::Value operandAs(const llvm::Value* value, spirv::Type type) {
    return type.isPointer() ? pointerTo(value, type.element()) : operand(value);
  }
  spirv::Value emit(spv::Op opcode, spirv::Type type, spirv::Operands operands) override {
    return module().emit(opcode, type, operands);
  }

  // For a shader's structured control flow, which writes the blocks in an order of its own.
  /// All but the phis and the terminator.
  void writeBody(const llvm::BasicBlock& block);
  void define(const llvm::Value& source, spirv::Value value);
  /// The value then passes through a variable on its way to other blocks.
  void keepInVariable(const llvm::Instruction& instruction) { kept_.try_emplace(&instruction); }

 private:
  /// A value that was written where it was first needed, and so can be used again only where that block dominates.
  struct Reusable {
    spirv::Value value;
    const llvm::BasicBlock* block = nullptr;
  };

  void writeBlocks();
  void writeBlock(const llvm::BasicBlock& block);
  void writeReporting(const llvm::Instruction& instruction);
  void writeAndRecord(const llvm::Instruction& instruction);
  spirv::Value writePhi(const llvm::PHINode& phi);
  void supplyPhiOperands();
  spirv::Value constantOperand(const llvm::Constant& constant);
  [[nodiscard]] bool isAvailable(const Reusable& reusable, const llvm::Value* source) const;

  Context& context_;
  debug::Annotator* annotator_;
  bool hasBuiltInVariables_;
  FunctionRecord* record_ = nullptr;
  const llvm::BasicBlock* block_ = nullptr;
  BlockPlan plan_;
  std::size_t nextPhiEdge_ = 0;
  llvm::DenseMap<const llvm::Value*, spirv::Value> values_;
  llvm::DenseMap<const llvm::Value*, Reusable> expressions_;
  llvm::DenseMap<std::pair<const llvm::Value*, std::uint32_t>, Reusable> casts_;  // By the pointee's id.
  llvm::DenseMap<const llvm::Value*, spirv::Value> kept_;
  llvm::SmallVector<spirv::Id> mergeBlocks_;
};

}  // namespace ocl2spv::lower
