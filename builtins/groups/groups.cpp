#include "builtins/groups/groups.h"

#include <bit>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "builtins/registry/arguments.h"
#include "builtins/registry/fallbacks.h"
#include "spirv/facts.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins {
namespace groups {
namespace {

using spirv::Operand;

bool isNonUniform(spv::Op opcode) { return spirv::nameOf(opcode).starts_with("OpGroupNonUniform"); }

spv::Scope scopeOf(const Call& call, Group group) {
  if (group != Argument) return group == Work ? spv::Scope::Workgroup : spv::Scope::Subgroup;
  const std::uint64_t number = call.constantArgument(0).value_or(0);
  for (const spv::Scope scope : {spv::Scope::Workgroup, spv::Scope::Subgroup}) {
    if (number == static_cast<std::uint64_t>(scope)) return scope;
  }
  throw Refusal(Code::BuiltinSignature, "the execution scope must be Workgroup or Subgroup");
}

bool hasKnownScope(const Call& call, Group group) { return group != Argument || call.constantArgument(0); }

GroupOperation operationArgument(const Call& call, bool mayBeClustered) {
  const std::uint64_t number = requireConstant(call, 1, "group operation");
  const auto last = mayBeClustered ? GroupOperation::ClusteredReduce : GroupOperation::ExclusiveScan;
  if (number > static_cast<std::uint64_t>(last)) {
    throw Refusal(Code::BuiltinSignature, "it has no group operation numbered " + std::to_string(number));
  }
  return static_cast<GroupOperation>(number);
}

/// Checks the cluster size, which is the argument at `index` if there is one.
void checkClusterSize(const Call& call, std::size_t index) {
  if (index < call.argumentCount() && !std::has_single_bit(requireConstant(call, index, "cluster size"))) {
    throw Refusal(Code::BuiltinSignature, "the cluster size must be a power of two");
  }
}

/// Applies an instruction to each lane of the vector that is its operand at `position`.
Value byLanes(Module& module, spv::Op opcode, Value vector, std::vector<Operand> operands, std::size_t position) {
  std::vector<Operand> lanes;
  for (std::uint32_t lane = 0; lane < vector.type.lanes(); ++lane) {
    operands[position] = module.emit(OpCompositeExtract, vector.type.scalar(), {vector, spirv::Literal{lane}});
    lanes.emplace_back(module.emit(opcode, vector.type.scalar(), operands));
  }
  return module.emit(OpCompositeConstruct, vector.type, lanes);
}

/// Writes the instruction. `operands` are those before the value, which is the argument at `first`.
Value write(Call& call, spv::Op opcode, Truths truths, std::vector<Operand> operands, std::size_t first) {
  Module& module = call.module();
  if (module.isShader()) opcode = nonUniformTwinOf(opcode);
  const Type result = call.resultType();
  const std::size_t position = operands.size();
  Value value;
  if (first < call.argumentCount()) {
    value = call.argument(first);
    if (truths == Truths::Value || truths == Truths::Both) {
      value = spirv::compare(module, OpINotEqual, value, module.constant(value.type, 0));
    }
    operands.emplace_back(value);
    for (const Operand other : arguments(call, first + 1)) operands.push_back(other);
  }
  // SPIR-V lets the others take vectors too, but an OpenCL environment does not.
  const bool takesVectors = opcode == OpGroupBroadcast || opcode == OpGroupNonUniformBroadcast;
  if (result.isVector() && value.type == result && !takesVectors)
    return byLanes(module, opcode, value, std::move(operands), position);
  const bool givesNumber = truths == Truths::Result || truths == Truths::Both;
  Value truth = module.emit(opcode, givesNumber ? module.boolType() : result, operands);
  if (module.isShader() && opcode == OpGroupNonUniformAllEqual && value.type.isFloat()) {
    // Mesa takes a value that all work-items share for equal, even if it is NaN.
    Value isNumber = spirv::compare(module, OpFOrdEqual, value, value);
    if (value.type.isVector()) isNumber = module.emit(OpAll, truth.type, {isNumber});
    truth = module.emit(OpLogicalAnd, truth.type, {truth, isNumber});
  }
  if (!givesNumber) return truth;
  return module.emit(OpSelect, result, {truth, module.constant(result, 1), module.constant(result, 0)});
}

Value collectiveScope(Call& call, Group group, spv::Op opcode) {
  if (hasKnownScope(call, group) && scopeOf(call, group) == spv::Scope::Workgroup && isNonUniform(opcode)) {
    throw Refusal(Code::BuiltinSignature, "OpenCL has non-uniform instructions only with the scope Subgroup");
  }
  return executionScope(call, group);
}

/// The instruction takes a computed index only from SPIR-V 1.5, which few runtimes read. A shuffle does the same.
spv::Op nonUniformBroadcast(const Call& call) {
  Module& module = call.module();
  if (!call.constantArgument(call.argumentCount() - 1) && module.version() < spirv::version1(5)) {
    if (module.rules().allowsCapability(spv::Capability::GroupNonUniformShuffle)) return OpGroupNonUniformShuffle;
    module.requireVersion(spirv::version1(5));
  }
  return OpGroupNonUniformBroadcast;
}

}  // namespace

Value executionScope(Call& call, Group group) {
  if (!hasKnownScope(call, group)) return call.argument(0);
  const spv::Scope scope = scopeOf(call, group);
  if (scope == spv::Scope::Subgroup) call.module().rules().checkOpenClFeature("__opencl_c_subgroups");
  return call.module().constant32(static_cast<std::uint32_t>(scope));
}

Value workGroupBroadcast(Call& call) {
  Module& module = call.module();
  const auto dimensions = static_cast<unsigned>(call.argumentCount() - 1);
  const Value scope = collectiveScope(call, Work, OpGroupBroadcast);
  const Value id = dimensions == 1 ? call.argument(1)
                                   : module.emit(OpCompositeConstruct, module.vectorType(module.sizeType(), dimensions),
                                                 arguments(call, 1));
  return module.emit(OpGroupBroadcast, call.resultType(), {scope, call.argument(0), id});
}

}  // namespace groups

spirv::Value generate(Call& call, Collective what) {
  using namespace groups;
  spv::Op opcode = what.opcodes.of(call);
  if (opcode == OpGroupNonUniformBroadcast) opcode = nonUniformBroadcast(call);
  const bool mayBeClustered = what.operation && isNonUniform(opcode) && opcode != OpGroupNonUniformBallotBitCount;
  std::vector<Operand> operands{collectiveScope(call, what.group, opcode)};
  if (what.operation == kOperationArgument) what.operation = operationArgument(call, mayBeClustered);
  if (what.operation) operands.emplace_back(*what.operation);
  const std::size_t first = what.group == Argument ? operands.size() : 0;

  if (opcode == OpGroupNonUniformRotateKHR) checkClusterSize(call, first + 2);
  if (mayBeClustered) {
    const bool isClustered = what.operation == GroupOperation::ClusteredReduce;
    if (isClustered != (call.argumentCount() > first + 1)) {
      throw Refusal(Code::BuiltinSignature, "a clustered reduction, and no other operation, takes a cluster size");
    }
    checkClusterSize(call, first + 1);
  }
  Module& module = call.module();
  if ((opcode == OpGroupNonUniformIMul || opcode == OpGroupNonUniformFMul) &&
      what.operation != GroupOperation::ClusteredReduce && module.rules().has("unnoticed-products")) {
    const Value zero = module.constant32(0);
    module.emit(OpGroupNonUniformIAdd, zero.type, {operands.front(), GroupOperation::Reduce, zero});
  }
  return write(call, opcode, what.truths, std::move(operands), first);
}

}  // namespace ocl2spv::builtins
