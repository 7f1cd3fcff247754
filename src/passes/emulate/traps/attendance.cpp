#include "passes/emulate/traps/attendance.h"

#include <string>
#include <vector>

#include "ir/possible_values.h"

namespace ocl2spv::passes::emulate::traps {
namespace {

using builtins::Group;
using Kind = builtins::Meeting::Kind;

GlobalVariable* addLocalVariable(Builder& builder, Type* type) {
  return addVariable(builder.module(), kLocalSpace, llvm::UndefValue::get(type),
                     builder.GetInsertBlock()->getParent()->getName() + ".ocl2spv.shared");
}

void writeIf(Builder& builder, Value* condition, llvm::function_ref<void()> write) {
  BasicBlock* guarded = builder.newBlock();
  BasicBlock* join = builder.newBlock();
  builder.CreateCondBr(condition, guarded, join);
  builder.SetInsertPoint(guarded);
  write();
  builder.CreateBr(join);
  builder.SetInsertPoint(join);
}

Constant* neutralFor(const Appointment& appointment, Type* type) {
  const builtins::Opcodes& opcodes = appointment.meeting.opcodes;
  const mangle::Signature signature = mangle::parse(appointment.call->getCalledOperand()->getName());
  const bool isSigned = !signature.parameters.empty() && signature.parameters.back().kind == mangle::Kind::Signed;
  return identityOf(type->isFPOrFPVectorTy() ? opcodes.forFloat : (isSigned ? opcodes.forSigned : opcodes.forUnsigned),
                    type);
}

void replaceIfIdle(Builder& builder, Use& operand, Value* isActive, Value* replacement) {
  if (operand.get() != replacement) operand.set(builder.CreateSelect(isActive, operand, replacement));
}

/// For operands that must be the same in the whole work-group. They are zero if no work-item is active.
void share(Builder& builder, llvm::ArrayRef<Use*> operands, Value* isActive) {
  if (operands.empty()) return;
  Values slots;
  for (const Use* operand : operands) {
    Type* type = operand->get()->getType();
    builder.CreateStore(Constant::getNullValue(type), slots.emplace_back(addLocalVariable(builder, type)));
  }
  builder.meet();
  writeIf(builder, isActive, [&] {
    for (const auto [operand, slot] : llvm::zip(operands, slots)) builder.CreateStore(operand->get(), slot);
  });
  builder.meet();
  for (const auto [operand, slot] : llvm::zip(operands, slots))
    replaceIfIdle(builder, *operand, isActive, builder.CreateLoad(operand->get()->getType(), slot));
}

/// The same for a sub-group. All that are active have one number, and none is less than the zero of the others.
void shareInSubGroup(Builder& builder, Use& operand, Value* isActive) {
  replaceIfIdle(builder, operand, isActive, Constant::getNullValue(operand->getType()));
  if (!operand->getType()->isIntegerTy()) return;
  Value* scope = builder.getInt32(static_cast<unsigned>(spv::Scope::Subgroup));
  Value* reduce = builder.getInt32(static_cast<unsigned>(spv::GroupOperation::Reduce));
  operand.set(builder.callBuiltin(spv::Op::OpGroupUMax, operand->getType(), {scope, reduce, operand}));
}

/// The two halves of a split barrier pair up only along the program's own paths. A whole one does what either does.
void makeWhole(CallInst& half) {
  const std::string symbol = builtins::wholeBarrierFor(half.getCalledOperand()->getName());
  half.setCalledFunction(&declareVariant(*half.getModule(), symbol, half.getFunctionType()));
}

void fitBarrier(Builder& builder, CallInst& barrier, Value* isActive) {
  for (Use& operand : barrier.args()) {
    if (llvm::isa<Constant>(operand) || !operand->getType()->isIntegerTy()) continue;
    // Each operand of each spelling, be it flags, a scope or an order, has a meaning for this number.
    constexpr std::uint64_t kAlwaysValid = 2;
    const std::vector<std::uint64_t> possible = possibleValues(*operand);
    replaceIfIdle(builder, operand, isActive, constantLike(operand, possible.empty() ? kAlwaysValid : possible[0]));
  }
}

}  // namespace

Constant* identityOf(spv::Op opcode, Type* type) {
  using enum spv::Op;
  const unsigned bits = type->getScalarSizeInBits();
  switch (opcode) {
    case OpGroupAll:
    case OpGroupLogicalAndKHR:
    case OpGroupNonUniformIMul:
    case OpGroupIMulKHR: return ConstantInt::get(type, 1);
    case OpGroupNonUniformUMin:
    case OpGroupUMin:
    case OpGroupNonUniformBitwiseAnd:
    case OpGroupBitwiseAndKHR: return Constant::getAllOnesValue(type);
    case OpGroupNonUniformSMin:
    case OpGroupSMin: return ConstantInt::get(type, llvm::APInt::getSignedMaxValue(bits));
    case OpGroupNonUniformSMax:
    case OpGroupSMax: return ConstantInt::get(type, llvm::APInt::getSignedMinValue(bits));
    case OpGroupFAdd: return llvm::ConstantFP::getNegativeZero(type);
    case OpGroupNonUniformFMul:
    case OpGroupFMulKHR: return llvm::ConstantFP::get(type, 1.0);
    case OpGroupNonUniformFMin:
    case OpGroupFMin: return llvm::ConstantFP::getInfinity(type, /*Negative=*/false);
    case OpGroupNonUniformFMax:
    case OpGroupFMax: return llvm::ConstantFP::getInfinity(type, /*Negative=*/true);
    default: return Constant::getNullValue(type);
  }
}

void attend(Builder& builder, const Appointment& appointment, Value* isActive) {
  CallInst& call = *appointment.call;
  const builtins::Meeting& meeting = appointment.meeting;
  builder.SetCurrentDebugLocation(call.getDebugLoc());
  llvm::SmallVector<Use*> common;
  if (meeting.kind == Kind::SplitBarrier) makeWhole(call);
  if (meeting.kind == Kind::SplitBarrier || meeting.kind == Kind::Barrier) {
    fitBarrier(builder, call, isActive);
  } else {
    for (Use& operand : call.args()) {
      Type* type = operand->getType();
      if (operand.getOperandNo() < meeting.firstOperand || type->isTargetExtTy()) continue;
      const bool isFirst = operand.getOperandNo() == meeting.firstOperand;
      if (meeting.kind == Kind::AsyncCopy) {
        // A constant count too, since the group may have nothing to copy.
        if (!type->isPointerTy() || !llvm::isa<Constant>(operand)) common.push_back(&operand);
      } else if (type->isPointerTy() || (!isFirst && llvm::isa<Constant>(operand))) {
        continue;
      } else if (meeting.kind == Kind::Broadcast && !isFirst) {
        common.push_back(&operand);
      } else {
        replaceIfIdle(builder, operand, isActive, neutralFor(appointment, type));
      }
    }
  }
  if (meeting.group == Group::Work) {
    share(builder, common, isActive);
  } else {
    for (Use* operand : common) shareInSubGroup(builder, *operand, isActive);
  }
  call.moveBefore(*builder.GetInsertBlock(), builder.GetInsertPoint());
  call.dropUBImplyingAttrsAndMetadata();
  if (llvm::isa<llvm::FPMathOperator>(call)) call.setHasNoInfs(false);
}

Value* vote(Builder& builder, Group group, Value* wish, Value* turn) {
  if (group == Group::Sub) {
    Value* scope = builder.getInt32(static_cast<unsigned>(spv::Scope::Subgroup));
    return builder.callBuiltin(spv::Op::OpGroupAny, wish->getType(), {scope, wish});
  }
  // The variable holds the last turn in which anyone had the wish. It is never cleared: a stale number can only add one
  // turn in which all are idle.
  GlobalVariable* lastWish = addLocalVariable(builder, turn->getType());
  const llvm::SyncScope::ID scope = builder.getContext().getOrInsertSyncScopeID("workgroup");
  writeIf(builder, wish, [&] {
    builder.CreateAtomicRMW(AtomicRMWInst::Xchg, lastWish, turn, {}, llvm::AtomicOrdering::Monotonic, scope);
  });
  builder.meet();
  return builder.CreateICmpEQ(builder.CreateLoad(turn->getType(), lastWish), turn);
}

}  // namespace ocl2spv::passes::emulate::traps
