#include "passes/normalize/interpreter.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/ConstantFold.h>
#include <llvm/IR/ConstantFolder.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "mangle/signature.h"
#include "support/text.h"

namespace ocl2spv::passes::normalize {
namespace {

using Constants = llvm::SmallVector<Constant*, 4>;

constexpr unsigned kDeepestCall = 256;

const llvm::APInt& numberIn(const Constant* value) {
  if (!llvm::isa<ConstantInt>(value) || value->getType()->isVectorTy())
    throw NotConstant("depends on a number that is undefined, or is that of an address");
  return llvm::cast<ConstantInt>(value)->getValue();
}

/// Its operands stay pointers while it is run, since an address has no number yet.
bool isDifferenceOfAddresses(const llvm::User* user) {
  return llvm::Operator::getOpcode(user) == Instruction::Sub &&
         llvm::all_of(user->operand_values(), llvm::IsaPred<llvm::PtrToIntInst>);
}

// NOLINTBEGIN(misc-no-recursion): kDeepestCall bounds it.
class Interpreter {
 public:
  Interpreter(const llvm::DataLayout& layout, Budget& budget) : layout_(layout), memory_(layout, budget) {}
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter() {
    for (const auto& variable : variables_) variable->removeDeadConstantUsers();
  }

  void runToTheEnd(Function& function) {
    run(function, {});
    memory_.commit();
  }

 private:
  using Frame = llvm::DenseMap<const Value*, Constant*>;

  static Constant* valueOf(Value* value, const Frame& frame) {
    return llvm::isa<Constant>(value) ? llvm::cast<Constant>(value) : frame.lookup(value);
  }

  Constant* run(Function& function, llvm::ArrayRef<Constant*> arguments) {
    if (++depth_ > kDeepestCall) throw NotConstant("nests more than " + std::to_string(kDeepestCall) + " calls");
    Frame frame;
    for (auto [parameter, argument] : llvm::zip(function.args(), arguments)) {
      frame[&parameter] = argument;
      if (!parameter.hasByValAttr()) continue;
      Constant* copy = addVariable(parameter.getParamByValType());
      memory_.copy(copy, argument, layout_.getTypeAllocSize(parameter.getParamByValType()));
      frame[&parameter] = ConstantExpr::getPointerCast(copy, parameter.getType());
    }
    for (Instruction* next = &function.front().front();;) {
      memory_.spend(1);
      const Constants operands =
          llvm::map_to_vector<4>(next->operand_values(), [&](Value* operand) { return valueOf(operand, frame); });
      if (llvm::isa<llvm::ReturnInst>(next)) {
        --depth_;
        return operands.empty() ? nullptr : operands[0];
      }
      if (next->isTerminator()) {
        next = enter(successorOf(*next, operands), *next->getParent(), frame);
      } else {
        Constant* result = execute(*next, operands);
        frame[std::exchange(next, next->getNextNode())] = result;
      }
    }
  }

  static BasicBlock& successorOf(Instruction& terminator, const Constants& operands) {
    if (auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&terminator)) {
      const auto* selector = ConstantInt::get(terminator.getContext(), numberIn(operands[0]));
      return *choice->findCaseValue(selector)->getCaseSuccessor();
    }
    if (!versioned::isBranch(terminator))
      throw NotConstant(std::string("comes to '") + terminator.getOpcodeName() + "'");
    return *terminator.getSuccessor(terminator.getNumSuccessors() == 2 && numberIn(operands[0]).isZero() ? 1 : 0);
  }

  Instruction* enter(BasicBlock& block, const BasicBlock& from, Frame& frame) {
    Constants values;
    for (const PHINode& phi : block.phis()) {
      memory_.spend(1 + phi.getNumIncomingValues() / 16);
      values.push_back(valueOf(phi.getIncomingValueForBlock(&from), frame));
    }
    for (const auto [phi, value] : llvm::zip(block.phis(), values)) frame[&phi] = value;
    return &*block.getFirstNonPHIIt();
  }

  Constant* addVariable(Type* type) {
    memory_.spend(4);
    variables_.push_back(
        std::make_unique<GlobalVariable>(type, false, llvm::GlobalValue::InternalLinkage, llvm::UndefValue::get(type)));
    return variables_.back().get();
  }

  /// One offset on one base, so that addresses do not grow deeper with each turn of a loop.
  Constant* addressAt(Constant* pointer, const llvm::APInt& distance, Type* type) {
    const auto [base, offset] = memory_.resolve(pointer);
    Constant* bytes = ConstantInt::get(type->getContext(), distance + offset);
    if (base->isNullValue() && bytes->isNullValue()) return Constant::getNullValue(type);
    return ConstantExpr::getPointerCast(
        ConstantExpr::getGetElementPtr(Type::getInt8Ty(type->getContext()), base, bytes), type);
  }

  llvm::APInt distanceOf(llvm::GetElementPtrInst& step, const Constants& operands) const {
    llvm::APInt distance(layout_.getIndexTypeSizeInBits(step.getType()), 0);
    const auto* operand = operands.begin();
    for (auto level = llvm::gep_type_begin(step); level != llvm::gep_type_end(step); ++level) {
      const llvm::APInt index = numberIn(*++operand).sextOrTrunc(distance.getBitWidth());
      if (llvm::StructType* fields = level.getStructTypeOrNull()) {
        distance += layout_.getStructLayout(fields)->getElementOffset(index.getZExtValue());
      } else {
        distance += index * level.getSequentialElementStride(layout_).getKnownMinValue();
      }
    }
    return distance;
  }

  Constant* compare(llvm::CmpInst& comparison, Constant* left, Constant* right) {
    if (left->getType()->isPointerTy()) {
      const auto [leftBase, leftOffset] = memory_.resolve(left);
      const auto [rightBase, rightOffset] = memory_.resolve(right);
      const auto isNamed = [](const Constant* base) {
        return base->isNullValue() || llvm::isa<llvm::GlobalObject>(base);
      };
      if (leftBase != rightBase && !(leftBase->isNullValue() && rightBase->isNullValue())) {
        if (!comparison.isEquality() || !isNamed(leftBase) || !isNamed(rightBase)) return nullptr;
        return ConstantInt::getBool(left->getContext(), !comparison.isTrueWhenEqual());
      }
      left = ConstantInt::getSigned(Type::getInt64Ty(left->getContext()), leftOffset);
      right = ConstantInt::getSigned(left->getType(), rightOffset);
    }
    return llvm::cast_if_present<Constant>(folder_.FoldCmp(comparison.getPredicate(), left, right));
  }

  /// Null for one that it does not know.
  Constant* compute(CallInst& call, Function& callee, llvm::ArrayRef<Constant*> arguments) {
    const auto [entry, isNew] = intrinsics_.try_emplace(&callee);
    if (isNew) entry->second = callee.isIntrinsic() ? &callee : intrinsicLike(callee);
    Function* intrinsic = entry->second;
    if (intrinsic == nullptr || !llvm::canConstantFoldCallTo(&call, intrinsic)) return nullptr;
    return llvm::ConstantFoldCall(&call, intrinsic, arguments);
  }

  /// Nothing can see what a destructor does to the variables of a program that has ended.
  static bool registersIdleDestructor(const Function& callee, const Constants& operands) {
    auto* destructor = llvm::dyn_cast<Function>(operands.front()->stripPointerCasts());
    if (callee.getName() != "__cxa_atexit" || !callee.getReturnType()->isIntegerTy() || destructor == nullptr)
      return false;
    const auto isIdle = [](const Instruction& instruction) {
      const auto* call = llvm::dyn_cast<CallInst>(&instruction);
      return call == nullptr || definedCallee(call) != nullptr || llvm::isa<llvm::IntrinsicInst>(call);
    };
    return !destructor->isDeclaration() &&
           llvm::all_of(withCallees({llvm::from_range, std::array{destructor}}),
                        [&](const Function* function) { return llvm::all_of(llvm::instructions(*function), isIdle); });
  }

  Constant* call(CallInst& site, const Constants& operands) {
    auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&site);
    if (llvm::isa<llvm::MemSetInst>(site)) {
      memory_.fill(operands[0], numberIn(operands[1]).getZExtValue(), numberIn(operands[2]).getLimitedValue());
      return nullptr;
    }
    if (llvm::isa<llvm::MemTransferInst>(site)) {
      memory_.copy(operands[0], operands[1], numberIn(operands[2]).getLimitedValue());
      return nullptr;
    }
    if (intrinsic != nullptr && intrinsic->isAssumeLikeIntrinsic() && (site.use_empty() || site.getType()->isVoidTy()))
      return nullptr;
    auto* callee =
        operands.back() != nullptr ? llvm::dyn_cast<Function>(operands.back()->stripPointerCasts()) : nullptr;
    if (callee != nullptr && callee->isDeclaration() && !llvm::is_contained(operands, nullptr)) {
      if (Constant* result = compute(site, *callee, llvm::ArrayRef(operands).drop_back())) return result;
      if (registersIdleDestructor(*callee, operands)) return Constant::getNullValue(site.getType());
    }
    if (callee == nullptr || callee->isDeclaration() || callee->getFunctionType() != site.getFunctionType())
      throw NotConstant("calls " + (callee != nullptr ? quote(mangle::describe(callee->getName())) : "no function"));
    return run(*callee, operands);
  }

  Value* fold(Instruction& operation, const Constants& operands) {
    if (auto* binary = llvm::dyn_cast<llvm::BinaryOperator>(&operation))
      return folder_.FoldBinOp(binary->getOpcode(), operands[0], operands[1]);
    if (auto* cast = llvm::dyn_cast<llvm::CastInst>(&operation))
      return folder_.FoldCast(cast->getOpcode(), operands[0], cast->getType());
    switch (operation.getOpcode()) {
      case Instruction::ICmp:
      case Instruction::FCmp: return compare(llvm::cast<llvm::CmpInst>(operation), operands[0], operands[1]);
      case Instruction::FNeg: return folder_.FoldUnOpFMF(Instruction::FNeg, operands[0], {});
      case Instruction::Freeze:
        return llvm::isa<llvm::UndefValue>(operands[0]) ? Constant::getNullValue(operation.getType()) : operands[0];
      case Instruction::Select: return llvm::ConstantFoldSelectInstruction(operands[0], operands[1], operands[2]);
      case Instruction::ExtractElement: return folder_.FoldExtractElement(operands[0], operands[1]);
      case Instruction::InsertElement: return folder_.FoldInsertElement(operands[0], operands[1], operands[2]);
      case Instruction::ShuffleVector:
        return folder_.FoldShuffleVector(operands[0], operands[1],
                                         llvm::cast<llvm::ShuffleVectorInst>(operation).getShuffleMask());
      case Instruction::ExtractValue:
        return folder_.FoldExtractValue(operands[0], llvm::cast<llvm::ExtractValueInst>(operation).getIndices());
      case Instruction::InsertValue:
        memory_.spend(layout_.getTypeAllocSize(operation.getType()).getKnownMinValue() / 8);
        return folder_.FoldInsertValue(operands[0], operands[1],
                                       llvm::cast<llvm::InsertValueInst>(operation).getIndices());
      default: return nullptr;
    }
  }

  Constant* execute(Instruction& instruction, const Constants& operands) {
    Type* type = instruction.getType();
    if (auto* site = llvm::dyn_cast<CallInst>(&instruction)) return call(*site, operands);
    if (llvm::isa<LoadInst>(instruction)) return memory_.load(type, operands[0]);
    if (llvm::isa<StoreInst>(instruction)) {
      memory_.store(operands[0], operands[1]);
      return nullptr;
    }
    if (auto* variable = llvm::dyn_cast<AllocaInst>(&instruction)) {
      const std::uint64_t count = numberIn(operands[0]).getLimitedValue(UINT32_MAX);
      return ConstantExpr::getPointerCast(addVariable(llvm::ArrayType::get(variable->getAllocatedType(), count)), type);
    }
    if (type->isPointerTy() && llvm::isa<llvm::GetElementPtrInst>(instruction))
      return addressAt(operands[0], distanceOf(llvm::cast<llvm::GetElementPtrInst>(instruction), operands), type);
    if (type->isPointerTy() && llvm::isa<llvm::AddrSpaceCastInst>(instruction))
      return addressAt(operands[0], llvm::APInt(layout_.getIndexTypeSizeInBits(type), 0), type);
    if (llvm::isa<llvm::PtrToIntInst>(instruction) && !type->isVectorTy() &&
        llvm::all_of(instruction.users(), isDifferenceOfAddresses))
      return operands[0];
    if (isDifferenceOfAddresses(&instruction) && operands[0]->getType()->isPointerTy() &&
        operands[1]->getType()->isPointerTy()) {
      const auto [leftBase, leftOffset] = memory_.resolve(operands[0]);
      const auto [rightBase, rightOffset] = memory_.resolve(operands[1]);
      if (leftBase == rightBase)
        return ConstantInt::get(type, leftOffset - rightOffset, /*IsSigned=*/true, /*ImplicitTrunc=*/true);
    }
    if (isDifferenceOfAddresses(&instruction) && (operands[0]->getType() != type || operands[1]->getType() != type))
      throw NotConstant("needs a device for the distance between two variables");
    // An expression would hold the number of an address, and could grow deeper without end.
    Value* result = fold(instruction, operands);
    if (result == nullptr || (llvm::isa<ConstantExpr>(result) && !type->isPointerTy()))
      throw NotConstant(std::string("needs a device for '") + instruction.getOpcodeName() + "'");
    return llvm::cast<Constant>(result);
  }

  const llvm::DataLayout& layout_;
  llvm::ConstantFolder folder_;
  Memory memory_;
  llvm::DenseMap<const Function*, Function*> intrinsics_;
  std::vector<std::unique_ptr<GlobalVariable>> variables_;  ///< They stand for allocas, and are in no module.
  unsigned depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

void interpret(Function& function, Budget& budget) {
  if (!function.arg_empty()) throw NotConstant("has parameters");
  Interpreter(function.getDataLayout(), budget).runToTheEnd(function);
}

}  // namespace ocl2spv::passes::normalize
