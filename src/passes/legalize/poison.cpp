// SPIR-V has no freeze. Its undefined values may differ from use to use, and drivers turn them back into poison. So a
// freeze can be left out only if its operand is defined in the first place. This walks back from each one, through
// calls and memory, and gives every source of poison on the way some fixed value instead.
//
// A driver sees poison in memory only where it can match a load with a store, or with the lack of one. It cannot unless
// both addresses come from one object, so memory is followed along the flow of pointers and no further.
#include "passes/legalize/passes.h"

#include <llvm/IR/PatternMatch.h>
#include <spirv/unified1/spirv.hpp11>

#include <bit>

#include "passes/legalize/intrinsics.h"

namespace ocl2spv::passes::legalize {
namespace {

/// Knows the forms in which front ends bound a shift count or an index.
bool isBelow(Value* value, std::uint64_t end) {
  using namespace llvm::PatternMatch;
  match(value, m_ZExt(m_Value(value)));
  if (bitsOf(value) < 64 && (std::uint64_t{1} << bitsOf(value)) <= end) return true;
  const auto below = [](std::uint64_t bound) {
    return [bound](const llvm::APInt& number) { return number.ult(bound); };
  };
  return match(value, m_CheckedInt(below(end))) || match(value, m_And(m_Value(), m_CheckedInt(below(end)))) ||
         match(value, m_URem(m_Value(), m_CheckedInt(below(end + 1))));
}

bool passesPointerOn(const Value* value) {
  return value->getType()->isPointerTy() && isDerived(value, kWithinFunction);
}

/// Drops the decorations that do what poison flags do. Only a saturating conversion is sure to give a number
/// out of range.
void settleDecorations(Instruction& operation) {
  using enum spv::Decoration;
  const bool converts = llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(operation);
  if (!converts && !operation.hasMetadataOtherThanDebugLoc()) return;
  llvm::SmallVector<DecorationWords> kept;
  for (const RequestedDecoration& request : requestedDecorations(operation.getMetadata(kDecorationsKind), operation)) {
    if (isWrapHint(request.decoration) || request.decoration == FPFastMathMode) continue;
    kept.push_back({static_cast<std::uint32_t>(request.decoration)});
    for (const spirv::Operand& literal : request.literals) kept.back().push_back(literal.word);
  }
  if (converts) kept.push_back({static_cast<std::uint32_t>(SaturatedConversion)});
  decorate(operation, kept);
}

/// Each value is handed out once.
class Worklist {
 public:
  void add(Value* value) {
    if (seen_.insert(value).second) pending_.push_back(value);
  }
  Value* take() { return pending_.empty() ? nullptr : pending_.pop_back_val(); }

 private:
  llvm::DenseSet<Value*> seen_;
  llvm::SmallVector<Value*> pending_;
};

class PoisonRemover {
 public:
  explicit PoisonRemover(Job& job) : builder_(job.builder), rules_(job.rules) {}

  void start(Function& function) {
    for (Instruction& instruction : llvm::instructions(function)) {
      if (llvm::isa<llvm::FreezeInst>(instruction)) values_.add(&instruction);
      // A bad index is only poison in LLVM, but undefined behaviour in SPIR-V.
      Use* index = laneIndexOf(instruction);
      if (index == nullptr || llvm::isa<ConstantInt>(*index)) continue;
      define(*index);
      keepBelow(*index, laneCount(instruction.getOperand(0)->getType()));
    }
  }

  void finish() {
    for (;;) {
      if (Value* value = values_.take()) {
        visitValue(*value);
      } else if (Value* pointer = pointers_.take()) {
        visitSources(*pointer);
        for (Use& use : pointer->uses()) visitAccess(use);
      } else {
        break;
      }
    }
    for (AllocaInst* variable : variables_) {
      // An access through a poison pointer is undefined anyway.
      if (looksAtPointers_ || !isPointerSlot(*variable) || !rules_.has("null-local-pointers")) clear(*variable);
    }
  }

 private:
  static Use* laneIndexOf(Instruction& instruction) {
    if (!llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst>(instruction)) return nullptr;
    return &instruction.getOperandUse(instruction.getNumOperands() - 1);
  }

  /// The input stage has bounded the nesting of constants, and so this recursion.
  Constant* withoutUndef(Constant* constant) {
    Type* type = constant->getType();
    if (llvm::isa<llvm::UndefValue>(constant)) return type->isTargetExtTy() ? constant : Constant::getNullValue(type);
    if (!llvm::isa<llvm::ConstantAggregate>(constant)) return constant;
    if (Constant* known = constants_.lookup(constant)) return known;
    llvm::SmallVector<Constant*> parts;
    for (Value* part : constant->operand_values()) parts.push_back(withoutUndef(llvm::cast<Constant>(part)));
    Constant* result = nullptr;
    if (auto* fields = llvm::dyn_cast<llvm::StructType>(type)) result = llvm::ConstantStruct::get(fields, parts);
    if (auto* array = llvm::dyn_cast<llvm::ArrayType>(type)) result = llvm::ConstantArray::get(array, parts);
    return constants_[constant] = result != nullptr ? result : llvm::ConstantVector::get(parts);
  }

  void define(Use& use) {
    if (auto* constant = llvm::dyn_cast<Constant>(use)) {
      if (Constant* defined = withoutUndef(constant); defined != constant) use = defined;
    } else if (llvm::isa<Instruction, Argument>(use)) {
      values_.add(use);
    }
  }

  void follow(Value* pointer) {
    if (pointer->getType()->isPointerTy() && !llvm::isa<llvm::ConstantData, Function>(pointer)) pointers_.add(pointer);
  }

  void keepBelow(Use& use, unsigned end) {
    if (isBelow(use, end)) return;
    builder_.SetInsertPoint(llvm::cast<Instruction>(use.getUser()));
    use = std::has_single_bit(end)
              ? builder_.CreateAnd(use, constantLike(use, end - 1))
              : builder_.CreateSelect(builder_.CreateICmpULT(use, constantLike(use, end)), use, constantLike(use, 0));
  }

  /// A function stands for its results.
  void visitValue(Value& value) {
    if (auto* function = llvm::dyn_cast<Function>(&value)) {
      for (Use* result : resultsOf(*function)) define(*result);
    } else if (auto* parameter = llvm::dyn_cast<Argument>(&value)) {
      if (parameter->hasAttribute(llvm::Attribute::NoUndef)) return;
      for (Use* argument : argumentsFor(*parameter)) define(*argument);
    } else if (auto* load = llvm::dyn_cast<LoadInst>(&value)) {
      if (!load->isVolatile()) follow(load->getPointerOperand());
    } else if (auto* call = llvm::dyn_cast<CallInst>(&value)) {
      visitCall(*call);
    } else {
      visitOperation(llvm::cast<Instruction>(value));
    }
  }

  void visitCall(CallInst& call) {
    if (Function* callee = definedCallee(&call)) {
      if (!callee->hasRetAttribute(llvm::Attribute::NoUndef)) values_.add(callee);
      return;
    }
    call.dropPoisonGeneratingFlags();
    for (Use& argument : call.args()) {
      if (!call.paramHasAttr(argument.getOperandNo(), llvm::Attribute::NoUndef)) define(argument);
      follow(argument);
    }
  }

  void visitOperation(Instruction& operation) {
    operation.dropPoisonGeneratingFlags();
    settleDecorations(operation);
    if (llvm::isa<llvm::FreezeInst, llvm::PtrToIntInst, llvm::PtrToAddrInst, llvm::ICmpInst>(operation))
      looksAtPointers_ |= operation.getOperand(0)->getType()->isPointerTy();
    for (Use& operand : operation.operands()) define(operand);
    if (llvm::isa<llvm::FPToUIInst>(operation) && rules_.has("unsigned-nan")) {
      builder_.SetInsertPoint(&operation);
      Value* number = operation.getOperand(0);
      Value* zero = Constant::getNullValue(number->getType());
      operation.setOperand(0, builder_.CreateSelect(builder_.CreateFCmpOGT(number, zero), number, zero));
    }
    if (operation.isShift()) keepBelow(operation.getOperandUse(1), bitsOf(&operation));
    // The others are in range since `start`.
    if (Use* index = laneIndexOf(operation); index != nullptr && llvm::isa<Constant>(*index)) {
      keepBelow(*index, laneCount(operation.getOperand(0)->getType()));
    }
    if (auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&operation)) {
      llvm::SmallVector<int> mask(shuffle->getShuffleMask());
      llvm::replace(mask, llvm::PoisonMaskElem, 0);
      shuffle->setShuffleMask(mask);
    }
  }

  /// Where a pointer comes from. A function stands for the pointers that it returns.
  void visitSources(Value& pointer) {
    if (auto* variable = llvm::dyn_cast<AllocaInst>(&pointer)) {
      variables_.push_back(variable);
    } else if (auto* global = llvm::dyn_cast<GlobalVariable>(&pointer)) {
      if (global->hasInitializer() && global->getAddressSpace() != kLocalSpace) define(global->getOperandUse(0));
    } else if (auto* parameter = llvm::dyn_cast<Argument>(&pointer)) {
      for (const Use* argument : argumentsFor(*parameter)) follow(*argument);
    } else if (auto* function = llvm::dyn_cast<Function>(&pointer)) {
      for (const Use* result : resultsOf(*function)) follow(*result);
      for (CallInst* call : directCalls(*function)) follow(call);
    } else if (Function* callee = definedCallee(&pointer)) {
      pointers_.add(callee);
    } else if (passesPointerOn(&pointer) || llvm::isa<LoadInst, CallInst>(pointer)) {
      for (Value* operand : llvm::cast<llvm::User>(pointer).operand_values()) follow(operand);
    }
  }

  /// What happens to a pointer. Memory that holds it counts as one object with the memory that it points to.
  void visitAccess(Use& use) {
    llvm::User* user = use.getUser();
    if (llvm::isa<Function>(use)) return;
    if (auto* store = llvm::dyn_cast<StoreInst>(user)) {
      if (use == store->getPointerOperand()) define(store->getOperandUse(0));
      follow(store->getValueOperand());
      follow(store->getPointerOperand());
    } else if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(user)) {
      follow(copy->getRawSource());
      follow(copy->getRawDest());
    } else if (Function* callee = definedCallee(user)) {
      if (use.getOperandNo() < callee->arg_size()) follow(callee->getArg(use.getOperandNo()));
    } else if (auto* end = llvm::dyn_cast<llvm::ReturnInst>(user)) {
      pointers_.add(end->getFunction());
    } else if (llvm::isa<CallInst, AtomicRMWInst, llvm::AtomicCmpXchgInst>(user)) {
      if (!llvm::isa<llvm::LifetimeIntrinsic>(user)) values_.add(user);
    } else if (passesPointerOn(user) || llvm::isa<LoadInst>(user)) {
      follow(user);
    }
  }

  void clear(AllocaInst& variable) {
    Type* type = variable.getAllocatedType();
    const std::optional<llvm::TypeSize> size = variable.getAllocationSize(builder_.layout());
    if (!size || holdsObjects(type)) return;
    // The start of its life would make it undefined again.
    for (llvm::User* user : llvm::make_early_inc_range(variable.users())) {
      if (llvm::isa<llvm::LifetimeIntrinsic>(user)) llvm::cast<Instruction>(user)->eraseFromParent();
    }
    builder_.SetInsertPoint(variable.getNextNode());
    if (!type->isAggregateType() && !variable.isArrayAllocation()) {
      builder_.CreateAlignedStore(Constant::getNullValue(type), &variable, variable.getAlign());
      return;
    }
    CallInst* set = builder_.CreateMemSet(&variable, builder_.getInt8(0), *size, variable.getAlign());
    Function* declaration = set->getCalledFunction();
    expansionOf(llvm::Intrinsic::memset, *set, rules_)(builder_, *set);
    set->eraseFromParent();
    if (declaration->use_empty()) declaration->eraseFromParent();
  }

  /// Images, samplers and events have no bytes to clear.
  bool holdsObjects(Type* type) {
    if (const auto known = holdsObjects_.find(type); known != holdsObjects_.end()) return known->second;
    const bool holds =
        type->isTargetExtTy() || llvm::any_of(type->subtypes(), [&](Type* part) { return holdsObjects(part); });
    return holdsObjects_[type] = holds;
  }

  Builder& builder_;
  const target::Rules& rules_;
  bool looksAtPointers_ = false;  ///< Whether the bits of some pointer must be defined.
  Worklist values_;               ///< These must be defined.
  Worklist pointers_;             ///< What these point to must be defined.
  llvm::SmallVector<AllocaInst*> variables_;
  llvm::DenseMap<Constant*, Constant*> constants_;
  llvm::DenseMap<Type*, bool> holdsObjects_;
};

}  // namespace

void removePoison(Job& job) {
  PoisonRemover remover(job);
  for (Function* function : job.fearPoison) remover.start(*function);
  remover.finish();
}

}  // namespace ocl2spv::passes::legalize
