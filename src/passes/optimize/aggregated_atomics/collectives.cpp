#include "passes/optimize/aggregated_atomics/collectives.h"

namespace ocl2spv::passes::optimize::atomics {
namespace {

using enum spv::Op;

spv::Op opcodeOf(AtomicRMWInst::BinOp operation, bool takesAnyPart) {
  switch (operation) {
    case AtomicRMWInst::And: return OpGroupNonUniformBitwiseAnd;
    case AtomicRMWInst::Or: return OpGroupNonUniformBitwiseOr;
    case AtomicRMWInst::Xor: return OpGroupNonUniformBitwiseXor;
    case AtomicRMWInst::Min: return takesAnyPart ? OpGroupNonUniformSMin : OpGroupSMin;
    case AtomicRMWInst::Max: return takesAnyPart ? OpGroupNonUniformSMax : OpGroupSMax;
    case AtomicRMWInst::UMin: return takesAnyPart ? OpGroupNonUniformUMin : OpGroupUMin;
    case AtomicRMWInst::UMax: return takesAnyPart ? OpGroupNonUniformUMax : OpGroupUMax;
    case AtomicRMWInst::FAdd:
    case AtomicRMWInst::FSub: return takesAnyPart ? OpGroupNonUniformFAdd : OpGroupFAdd;
    default: return takesAnyPart ? OpGroupNonUniformIAdd : OpGroupIAdd;
  }
}

}  // namespace

Collectives::Collectives(const target::Rules& rules, Builder& builder)
    : rules_(rules),
      builder_(builder),
      hasSubGroups_(rules.allowsCapability(spv::Capability::Groups) &&
                    (rules.allowsOpenClFeature("cl_khr_subgroups") || rules.allowsOpenClFeature("cl_intel_subgroups"))),
      takeAnyPart_(hasSubGroups_ && rules.allowsCapability(spv::Capability::GroupNonUniformArithmetic)) {}

bool Collectives::have(Operation operation) const {
  const bool isBitwise = llvm::is_contained({AtomicRMWInst::And, AtomicRMWInst::Or, AtomicRMWInst::Xor}, operation);
  return isBitwise ? takeAnyPart_ : hasSubGroups_;
}

Value* Collectives::reduce(Operation operation, Value* value) {
  return combine(operation, spv::GroupOperation::Reduce, value);
}

Value* Collectives::scanExclusively(Operation operation, Value* value) {
  return combine(operation, spv::GroupOperation::ExclusiveScan, value);
}

Value* Collectives::isLeader() {
  if (takeAnyPart_ && rules_.allowsOpenClFeature("cl_khr_subgroup_non_uniform_vote"))
    return call(OpGroupNonUniformElect, builder_.getInt1Ty(), {});
  if (takeAnyPart_) return builder_.CreateIsNull(scanExclusively(AtomicRMWInst::Add, builder_.getInt32(1)));
  return builder_.CreateIsNull(
      builder_.callBuiltin(spv::BuiltIn::SubgroupLocalInvocationId, builder_.getInt32Ty(), {}));
}

Value* Collectives::fromLeader(Value* value) {
  Type* type = value->getType();
  if (!takeAnyPart_) return call(OpGroupBroadcast, type, {value, builder_.getInt32(0)});
  if (rules_.allowsCapability(spv::Capability::GroupNonUniformBallot))
    return call(OpGroupNonUniformBroadcastFirst, type, {value});
  Value* bits = builder_.CreateBitCast(value, builder_.getIntNTy(type->getScalarSizeInBits()));
  return builder_.CreateBitCast(reduce(AtomicRMWInst::Add, bits), type);
}

Value* Collectives::combine(Operation operation, spv::GroupOperation extent, Value* value) {
  return call(opcodeOf(operation, takeAnyPart_), value->getType(),
              {builder_.getInt32(static_cast<unsigned>(extent)), value});
}

Value* Collectives::call(spv::Op opcode, Type* result, llvm::ArrayRef<Value*> operands) {
  llvm::SmallVector<Value*, 3> arguments{builder_.getInt32(static_cast<unsigned>(spv::Scope::Subgroup))};
  llvm::append_range(arguments, operands);
  return builder_.callBuiltin(opcode, result, arguments);
}

}  // namespace ocl2spv::passes::optimize::atomics
