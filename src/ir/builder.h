#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/ValueHandle.h>

#include <cstdint>
#include <memory>
#include <string>

#include "builtins/registry/symbols.h"
#include "ir/names.h"
#include "ir/types.h"
#include "support/budget.h"

namespace ocl2spv::ir {

using Values = llvm::SmallVector<Value*, 4>;

/// Spends a step of the budget on each instruction.
class Spender : public llvm::IRBuilderDefaultInserter {
 public:
  explicit Spender(Budget& budget) : budget_(&budget) {}

  void InsertHelper(Instruction* instruction, const llvm::Twine& name, BasicBlock::iterator place) const override {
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
  void prepareToReplace(Instruction& instruction);
  /// For work that is no instruction. Throws if the budget is spent.
  void charge(std::uint64_t steps);

  // These leave out an operation that changes nothing, which keeps code on limbs and lanes short.
  Value* add(Value* left, Value* right);
  Value* bitOr(Value* left, Value* right);
  Value* shiftLeft(Value* value, unsigned bits);
  Value* shiftRight(Value* value, unsigned bits);
  Value* lowBits(Value* value, unsigned bits);
  Value* offset(Value* pointer, std::uint64_t bytes);

  // Access the bytes at `offset` within those of `whole`, in the same manner.
  Value* loadPart(Type* type, LoadInst& whole, std::uint64_t offset);
  void storePart(Value* value, StoreInst& whole, std::uint64_t offset);

  /// Extends or truncates each lane to `bits`.
  Value* resize(Value* value, unsigned bits, bool isSigned = false);
  Value* negateIf(Value* condition, Value* value);

  /// The bits of a floating-point value, or an integer unchanged.
  Value* asInteger(Value* value);

  /// The upper half of the product of two integers of 8, 16, 32 or 64 bits.
  Value* multiplyHigh(Value* left, Value* right, bool isSigned = false);

  /// The lanes of a vector; a scalar is its own only lane.
  Values lanes(Value* value);
  Value* fromLanes(Type* type, llvm::ArrayRef<Value*> lanes);
  Value* aggregate(Type* type, llvm::ArrayRef<Value*> members);
  /// Calls `compute` for each lane of the result. A scalar operand serves them all.
  Value* byLanes(Type* result, llvm::ArrayRef<Value*> operands,
                 llvm::function_ref<Value*(Type* lane, Values& scalars)> compute);

  CallInst* call(llvm::FunctionCallee callee, llvm::ArrayRef<Value*> arguments);
  /// Calls the builtin that writes an instruction, of the core or of OpenCL.std, or that reads a built-in variable.
  Value* callBuiltin(auto what, Type* result, llvm::ArrayRef<Value*> arguments) {
    return callSymbol(builtins::symbolOf(what), result, arguments);
  }
  /// The same for a symbol from the registry. The module may declare it with other types too, or define it.
  Value* callSymbol(llvm::StringRef symbol, Type* result, llvm::ArrayRef<Value*> arguments);
  /// A barrier of the work-group.
  Value* meet(unsigned fences = builtins::kLocalFence) {
    return callSymbol(builtins::kBarrierSymbol, getVoidTy(), getInt32(fences));
  }

  /// Calls a function of our own, which `define` writes the first time that this name and signature are asked for. What
  /// needs a loop or a branch goes in such a function: splitting the caller's block would cost time in proportion to
  /// its length.
  Value* callHelper(const std::string& name, Type* result, llvm::ArrayRef<Value*> arguments,
                    llvm::function_ref<void(Builder&, Function&)> define);

  BasicBlock* newBlock();

  /// Writes `for (index = 0; index < count; ++index) body(index)` at the end of the current block.
  void repeat(Value* count, llvm::function_ref<void(Value* index)> body);

  /// From now on, a builtin of more than four lanes is called for each lane, as one of an odd vector always is.
  void splitLongVectors() { splitsLongVectors_ = true; }

 private:
  /// By the signature and the name that were asked for.
  using Helpers = llvm::DenseMap<llvm::FunctionType*, llvm::StringMap<llvm::WeakTrackingVH>>;

  llvm::Module& module_;
  Budget& budget_;
  std::shared_ptr<Helpers> helpers_ = std::make_shared<Helpers>();
  const char* replacedOpcode_ = "operation";
  Type* replacedType_ = nullptr;
  bool splitsLongVectors_ = false;
};

/// `value` in every lane of the type of `model`.
Constant* constantLike(const Value* model, std::uint64_t value);
Constant* constantLike(const Value* model, const llvm::APInt& value);

inline unsigned bitsOf(const Value* value) { return value->getType()->getScalarSizeInBits(); }

/// Zero, or poison for an object that has none.
inline Constant* nothingOf(Type* type) {
  return type->isTargetExtTy() ? llvm::PoisonValue::get(type) : Constant::getNullValue(type);
}

bool isZero(const Value* value);

}  // namespace ocl2spv::ir
