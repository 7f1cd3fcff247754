#include "ir/possible_values.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/ConstantFold.h>
#include <llvm/IR/Constants.h>

#include <deque>

#include "ir/calls.h"
#include "ir/flow.h"

namespace ocl2spv::ir {
namespace {

using Set = llvm::SmallSetVector<Constant*, 4>;

// These bound the time and the depth of one search.
constexpr unsigned kMostSteps = 256;
constexpr unsigned kMostDepth = 32;
constexpr unsigned kMostValues = 32;

/// Each function returns false if it cannot tell.
class Search {
 public:
  bool add(const Value& value, Set& values, unsigned depth) {
    if (++steps_ > kMostSteps || depth > kMostDepth || !value.getType()->isIntegerTy()) return false;
    if (llvm::isa<llvm::UndefValue>(value)) return true;
    if (const auto* known = llvm::dyn_cast<ConstantInt>(&value)) {
      return insert(const_cast<ConstantInt*>(known), values);
    }
    if (value.getType()->isIntegerTy(1)) {
      return insert(ConstantInt::getFalse(value.getType()), values) &&
             insert(ConstantInt::getTrue(value.getType()), values);
    }
    // A value that only comes round to itself adds nothing.
    if (!visited_.insert({&value, &values}).second) return true;
    if (const auto* parameter = llvm::dyn_cast<Argument>(&value)) return addPassed(*parameter, values, depth + 1);
    if (const auto* load = llvm::dyn_cast<LoadInst>(&value)) return addStored(*load, values, depth + 1);
    if (llvm::isa<llvm::CastInst, llvm::BinaryOperator>(value)) {
      return addComputed(llvm::cast<Instruction>(value), values, depth + 1);
    }
    const llvm::User::op_range sources = sourcesOf(&value, kChoices);
    return !sources.empty() &&
           llvm::all_of(sources, [&](const Value* source) { return add(*source, values, depth + 1); });
  }

 private:
  static bool insert(Constant* constant, Set& values) {
    if (!llvm::isa_and_nonnull<ConstantInt>(constant)) return false;
    values.insert(constant);
    return values.size() <= kMostValues;
  }

  bool addPassed(const Argument& parameter, Set& values, unsigned depth) {
    const Function& function = *parameter.getParent();
    if (isCalledFromOutside(function) || function.hasNUsesOrMore(kMostSteps)) return false;
    return llvm::all_of(argumentsFor(parameter), [&](const Use* given) { return add(**given, values, depth); });
  }

  bool addStored(const LoadInst& load, Set& values, unsigned depth) {
    Value* variable = load.getOperand(0)->stripPointerCasts();
    if (!llvm::isa<AllocaInst>(variable) || variable->hasNUsesOrMore(kMostSteps)) return false;
    const Trail trail = followOnward(variable, kCasts, kMostSteps);
    return !trail.isCutShort && llvm::all_of(trail.ends, [&](const Use* use) {
      if (++steps_ > kMostSteps || !isLoadOrStore(*use)) return false;
      const Value& first = *use->getUser()->getOperand(0);
      return llvm::isa<LoadInst>(use->getUser()) || (first.getType() == load.getType() && add(first, values, depth));
    });
  }

  bool addComputed(const Instruction& operation, Set& values, unsigned depth) {
    Set& lefts = operands_.emplace_back();
    if (!add(*operation.getOperand(0), lefts, depth) || lefts.empty()) return false;
    if (operation.isCast()) {
      return llvm::all_of(lefts, [&](Constant* source) {
        return insert(llvm::ConstantFoldCastInstruction(operation.getOpcode(), source, operation.getType()), values);
      });
    }
    Set& rights = operands_.emplace_back();
    if (!add(*operation.getOperand(1), rights, depth) || rights.empty()) return false;
    return llvm::all_of(lefts, [&](Constant* left) {
      return llvm::all_of(rights, [&](Constant* right) {
        return insert(llvm::ConstantFoldBinaryInstruction(operation.getOpcode(), left, right), values);
      });
    });
  }

  unsigned steps_ = 0;
  std::deque<Set> operands_;  ///< They outlive the search, so that their addresses tell them apart.
  llvm::SmallDenseSet<std::pair<const Value*, const Set*>, 16> visited_;
};

}  // namespace

std::vector<std::uint64_t> possibleValues(const Value& integer) {
  Set values;
  std::vector<std::uint64_t> numbers;
  if (!Search().add(integer, values, 0)) return numbers;
  for (const Constant* value : values) numbers.push_back(value->getUniqueInteger().getLimitedValue());
  return numbers;
}

}  // namespace ocl2spv::ir
