#include "builtins/barriers/barriers.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "builtins/groups/groups.h"
#include "spirv/operations.h"

namespace ocl2spv::builtins {
namespace {

using enum spv::Op;

/// A barrier needs only acq_rel, where a minimal OpenCL 3.0 device stops, but a consumer of OpenCL 1.2 demands more.
Order orderOfWholeBarrier(const target::Rules& rules) {
  const bool hasStrongest = rules.allowsOrder(target::MemoryUse::Fence, Order::SequentiallyConsistent);
  return fitOrder(rules, Access::Fence, hasStrongest ? Order::SequentiallyConsistent : Order::AcquireRelease,
                  Fit::AtLeast);
}

/// Without split barriers, to arrive is to release, and to wait is to meet the whole group.
void writeBarrier(Module& module, spv::Op opcode, Value execution, Value scope, OperandBits semantics) {
  if (opcode != OpControlBarrier) {
    const target::Rules& rules = module.rules();
    const bool arrives = opcode == OpControlBarrierArriveINTEL;
    const std::uint32_t memories = semantics.known & ~static_cast<std::uint32_t>(orderIn(semantics.known));
    Order order = arrives ? Order::Release : Order::Acquire;
    if (!rules.grantsCapability(spv::Capability::SplitBarrierINTEL)) {
      order = arrives ? fitOrder(rules, Access::Fence, order, Fit::AtLeast) : orderOfWholeBarrier(rules);
      if (arrives && memories != 0) writeFence(module, scope, OperandBits(order).with(memories));
      if (arrives) return;
      opcode = OpControlBarrier;
    }
    semantics = memories | static_cast<std::uint32_t>(order);
  }
  module.emitVoid(opcode, {execution, scope, semanticsOperand(module, semantics)});
}

Value barrier(Call& call, Group group, spv::Op opcode) {
  Module& module = call.module();
  const target::Rules& rules = module.rules();
  const Value execution = groups::executionScope(call, group);
  const spv::Scope ownScope = group == Group::Sub ? spv::Scope::Subgroup : spv::Scope::Workgroup;
  const OperandBits scope = call.argumentCount() > 1 ? scopeArgument(call, 1, Access::Fence)
                                                     : fitScope(rules, Access::Fence, ownScope, Fit::AtLeast);
  const auto order = static_cast<std::uint32_t>(orderOfWholeBarrier(rules));
  const Value memoryScope = scopeOperand(module, scope);
  writeBarrier(module, opcode, execution, memoryScope, order | fenceFlagsArgument(call, 0).known);
  return {};
}

Value legacyFence(Call& call, Order order) {
  Module& module = call.module();
  const spv::Scope scope = fitScope(module.rules(), Access::Fence, spv::Scope::Workgroup, Fit::AtLeast);
  order = fitOrder(module.rules(), Access::Fence, order, Fit::AtLeast);
  writeFence(module, scopeOperand(module, scope), fenceFlagsArgument(call, 0).with(order));
  return {};
}

Value workItemFence(Call& call) {
  Module& module = call.module();
  const OperandBits flags = fenceFlagsArgument(call, 0);
  const OperandBits order = orderArgument(call, 1, Access::Fence);
  const OperandBits scope = scopeArgument(call, 2, Access::Fence);
  writeFence(module, scopeOperand(module, scope), order.with(flags));
  return {};
}

Value spirvBarrier(Call& call, spv::Op opcode) {
  Module& module = call.module();
  const Value scope = scopeOperand(module, spirvScopeArgument(call, 1, Access::Fence));
  const OperandBits semantics = barrierSemanticsArgument(call, 2);
  const auto write = [&](Group group) {
    writeBarrier(module, opcode, groups::executionScope(call, group), scope, semantics);
    return Value{};
  };
  if (call.constantArgument(0)) return write(Group::Argument);

  // Neither execution scope serves for the other, so each that is possible gets a barrier.
  const std::vector<std::uint64_t> possible = call.possibleArguments(0);
  const auto mayBe = [&](spv::Scope execution) {
    return possible.empty() || std::ranges::count(possible, static_cast<std::uint64_t>(execution)) != 0;
  };
  if (!mayBe(spv::Scope::Workgroup)) return write(Group::Sub);
  if (!mayBe(spv::Scope::Subgroup) || !module.rules().allowsOpenClFeature("__opencl_c_subgroups"))
    return write(Group::Work);
  const Value given = spirv::resize(module, call.argument(0), module.intType(32), false);
  const Value isWhole = spirv::compare(module, OpIEqual, given, groups::executionScope(call, Group::Work));
  const spirv::Id whole = module.newId();
  const spirv::Id part = module.newId();
  const spirv::Id join = module.newId();
  module.branch(isWhole, whole, part, join);
  for (const auto& [label, group] : {std::pair(whole, Group::Work), std::pair(part, Group::Sub)}) {
    module.beginBlock(label);
    write(group);
    module.emitVoid(OpBranch, {join});
  }
  module.beginBlock(join);
  return {};
}

Value spirvFence(Call& call) {
  Module& module = call.module();
  const Value scope = scopeOperand(module, spirvScopeArgument(call, 0, Access::Fence));
  writeFence(module, scope, spirvSemanticsArgument(call, 1, Access::Fence));
  return {};
}

}  // namespace

Value barriers::meetAtNamedBarrier(Call& call, Spelling spelling) {
  Module& module = call.module();
  OperandBits scope = spv::Scope::Workgroup;
  OperandBits semantics;
  if (spelling == Spelling::Spirv) {
    scope = spirvScopeArgument(call, 1, Access::Fence);
    semantics = spirvSemanticsArgument(call, 2, Access::Fence);
  } else {
    if (call.argumentCount() > 2) scope = scopeArgument(call, 2, Access::Fence);
    semantics = static_cast<std::uint32_t>(orderOfWholeBarrier(module.rules())) | fenceFlagsArgument(call, 1).known;
  }
  module.emitVoid(OpMemoryNamedBarrier,
                  {call.argument(0), scopeOperand(module, scope), semanticsOperand(module, semantics)});
  return {};
}

Value generate(Call& call, Barrier what) {
  return what.group == Group::Argument ? spirvBarrier(call, what.opcode) : barrier(call, what.group, what.opcode);
}

Value generate(Call& call, Fence what) {
  if (what.spelling == Spelling::Legacy) return legacyFence(call, what.order);
  return what.spelling == Spelling::C11 ? workItemFence(call) : spirvFence(call);
}

}  // namespace ocl2spv::builtins
