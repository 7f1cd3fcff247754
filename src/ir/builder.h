#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueHandle.h>

#include <cstdint>
#include <memory>
#include <string>

#include "builtins/registry/symbols.h"
#include "ir/types.h"
#include "support/budget.h"

namespace ocl2spv::ir {

using Values = llvm::SmallVector<llvm::Value*, 4>;

/// Spends a step of the budget on each instruction.
class Spender : public llvm::IRBuilderDefaultInserter {
 public:
  explicit Spender(Budget& budget) : budget_(&budget) {}

  void InsertHelper(llvm::Instruction* instruction, const llvm::Twine& name,
                    llvm::BasicBlock::iterator place) const override {
    IRBuilderDefaultInserter::InsertHelper(instruction, name, place);
    budget_->spend(1);
  }

 private:
  Budget* budget_;
};

/// LLVM's builder, with the idioms that several rewrites share. Integer operations take scalars and vectors alike.
class Builder : public llvm::IRBuilder<llvm::ConstantFolder, Spender> {
 public:
  Builder(llvm::Module& module, Budget& budget)
      : IRBuilder(module.getContext(), llvm::ConstantFolder(), Spender(budget)), module_(module), budget_(budget) {}

  [[nodiscard]] llvm::Module& module() const { return module_; }
  [[nodiscard]] const llvm::DataLayout& layout() const { return module_.getDataLayout(); }

  /// Forgets the place, the source line and the flags.
  void reset() {
    ClearInsertionPoint();
    SetCurrentDebugLocation({});
    clearFastMathFlags();
  }
  /// What is written next goes just before `instruction`, and has its source line and its fast-math flags.
  /// Throws if the budget is spent.
  void prepareToReplace(llvm::Instruction& instruction);
  /// For work that is no instruction. Throws if the budget is spent.
  void charge(std::uint64_t steps);

  // These leave out an operation that changes nothing, which keeps code on limbs and lanes short.
  llvm::Value* add(llvm::Value* left, llvm::Value* right);
  llvm::Value* bitOr(llvm::Value* left, llvm::Value* right);
  llvm::Value* shiftLeft(llvm::Value* value, unsigned bits);
  llvm::Value* shiftRight(llvm::Value* value, unsigned bits);
  llvm::Value* lowBits(llvm::Value* value, unsigned bits);
  llvm::Value* offset(llvm::Value* pointer, std::uint64_t bytes);

  // Access the bytes at `offset` within those of `whole`, in the same manner.
  llvm::Value* loadPart(llvm::Type* type, llvm::LoadInst& whole, std::uint64_t offset);
  void storePart(llvm::Value* value, llvm::StoreInst& whole, std::uint64_t offset);

  /// Extends or truncates each lane to `bits`.
  llvm::Value* resize(llvm::Value* value, unsigned bits, bool isSigned = false);
  llvm::Value* negateIf(llvm::Value* condition, llvm::Value* value);

  /// The bits of a floating-point value, or an integer unchanged.
  llvm::Value* asInteger(llvm::Value* value);

  /// The upper half of the product of two integers of 8, 16, 32 or 64 bits.
  llvm::Value* multiplyHigh(llvm::Value* left, llvm::Value* right, bool isSigned = false);

  /// The lanes of a vector; a scalar is its own only lane.
  Values lanes(llvm::Value* value);
  llvm::Value* fromLanes(llvm::Type* type, llvm::ArrayRef<llvm::Value*> lanes);
  llvm::Value* aggregate(llvm::Type* type, llvm::ArrayRef<llvm::Value*> members);

  llvm::CallInst* call(llvm::FunctionCallee callee, llvm::ArrayRef<llvm::Value*> arguments);
  /// Calls the builtin that writes an instruction, of the core or of OpenCL.std, or that reads a built-in variable.
  llvm::Value* callBuiltin(auto what, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments) {
    return callSymbol(builtins::symbolOf(what), result, arguments);
  }
  /// The same for a symbol from the registry. The module may declare it with other types too, or define it.
  llvm::Value* callSymbol(llvm::StringRef symbol, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments);
  /// A barrier of the work-group.
  llvm::Value* meet(unsigned fences = builtins::kLocalFence) {
    return callSymbol(builtins::kBarrierSymbol, getVoidTy(), getInt32(fences));
  }

  /// Calls a function of our own, which `define` writes the first time that this name and signature are asked for. What
  /// needs a loop or a branch goes in such a function: splitting the caller's block would cost time in proportion to
  /// its length.
  llvm::Value* callHelper(const std::string& name, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments,
                          llvm::function_ref<void(Builder&, llvm::Function&)> define);

  llvm::BasicBlock* newBlock();

  /// Writes `for (index = 0; index < count; ++index) body(index)` at the end of the current block.
  void repeat(llvm::Value* count, llvm::function_ref<void(llvm::Value* index)> body);

 private:
  /// By the signature and the name that were asked for.
  using Helpers = llvm::DenseMap<llvm::FunctionType*, llvm::StringMap<llvm::WeakTrackingVH>>;

  llvm::Module& module_;
  Budget& budget_;
  std::shared_ptr<Helpers> helpers_ = std::make_shared<Helpers>();
  const char* replacedOpcode_ = "operation";
  llvm::Type* replacedType_ = nullptr;
};

/// `value` in every lane of the type of `model`.
llvm::Constant* constantLike(const llvm::Value* model, std::uint64_t value);
llvm::Constant* constantLike(const llvm::Value* model, const llvm::APInt& value);

inline unsigned bitsOf(const llvm::Value* value) { return value->getType()->getScalarSizeInBits(); }

/// Zero, or poison for an object that has none.
inline llvm::Constant* nothingOf(llvm::Type* type) {
  return type->isTargetExtTy() ? llvm::PoisonValue::get(type) : llvm::Constant::getNullValue(type);
}

bool isZero(const llvm::Value* value);

}  // namespace ocl2spv::ir
