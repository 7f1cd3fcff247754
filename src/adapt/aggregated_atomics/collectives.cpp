#include "adapt/aggregated_atomics/collectives.h"

#include "legalize/calls.h"

namespace ocl2spv::adapt::atomics {
namespace {

using llvm::AtomicRMWInst;
using llvm::Value;

const char* spellingOf(AtomicRMWInst::BinOp operation) {
  switch (operation) {
    case AtomicRMWInst::And: return "BitwiseAnd";
    case AtomicRMWInst::Or: return "BitwiseOr";
    case AtomicRMWInst::Xor: return "BitwiseXor";
    case AtomicRMWInst::Min: return "SMin";
    case AtomicRMWInst::Max: return "SMax";
    case AtomicRMWInst::UMin: return "UMin";
    case AtomicRMWInst::UMax: return "UMax";
    default: return AtomicRMWInst::isFPOperation(operation) ? "FAdd" : "IAdd";
  }
}

}  // namespace

Collectives::Collectives(const target::Rules& rules, llvm::IRBuilder<>& builder)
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
    return call("NonUniformElect", builder_.getInt1Ty(), {});
  if (takeAnyPart_) return builder_.CreateIsNull(scanExclusively(AtomicRMWInst::Add, builder_.getInt32(1)));
  llvm::Module& module = *builder_.GetInsertBlock()->getModule();
  return builder_.CreateIsNull(
      builder_.Insert(legalize::callOfVariant(module, "_Z22get_sub_group_local_idv", builder_.getInt32Ty(), {})));
}

Value* Collectives::fromLeader(Value* value) {
  llvm::Type* type = value->getType();
  if (!takeAnyPart_) return call("Broadcast", type, {value, builder_.getInt32(0)});
  if (rules_.allowsCapability(spv::Capability::GroupNonUniformBallot))
    return call("NonUniformBroadcastFirst", type, {value});
  Value* bits = builder_.CreateBitCast(value, builder_.getIntNTy(type->getScalarSizeInBits()));
  return builder_.CreateBitCast(reduce(AtomicRMWInst::Add, bits), type);
}

Value* Collectives::combine(Operation operation, spv::GroupOperation extent, Value* value) {
  return call((takeAnyPart_ ? "NonUniform" : "") + std::string(spellingOf(operation)), value->getType(),
              {builder_.getInt32(static_cast<unsigned>(extent)), value});
}

Value* Collectives::call(const std::string& name, llvm::Type* result, llvm::ArrayRef<Value*> operands) {
  llvm::SmallVector<Value*, 3> arguments{builder_.getInt32(static_cast<unsigned>(spv::Scope::Subgroup))};
  llvm::append_range(arguments, operands);
  return builder_.Insert(
      legalize::callOfVariant(*builder_.GetInsertBlock()->getModule(), "__spirv_Group" + name, result, arguments));
}

}  // namespace ocl2spv::adapt::atomics
