#include "builtins/sync/barriers.h"

namespace ocl2spv::builtins::barriers {

using enum spv::Op;
using groups::Group;
using spirv::Module;
using spirv::Value;

Value barrier(Call& call, Group group) {
  Module& module = call.module();
  const target::Rules& rules = module.rules();
  const Value execution = groups::executionScope(call, group);
  const spv::Scope ownScope = group == Group::Sub ? spv::Scope::Subgroup : spv::Scope::Workgroup;
  const OperandBits scope = call.argumentCount() > 1 ? scopeArgument(call, 1, Access::Fence)
                                                     : fitScope(rules, Access::Fence, ownScope, Fit::AtLeast);
  // A barrier needs only acq_rel, where a minimal OpenCL 3.0 device stops, but a consumer of OpenCL 1.2 demands more.
  const bool hasStrongest = rules.allowsOrder(target::MemoryUse::Fence, Order::SequentiallyConsistent);
  const Order order = fitOrder(rules, Access::Fence,
                               hasStrongest ? Order::SequentiallyConsistent : Order::AcquireRelease, Fit::AtLeast);
  module.emitVoid(OpControlBarrier,
                  {execution, operandOf(module, scope), operandOf(module, order, fenceFlagsArgument(call, 0))});
  return {};
}

Value legacyFence(Call& call, Order order) {
  Module& module = call.module();
  const spv::Scope scope = fitScope(module.rules(), Access::Fence, spv::Scope::Workgroup, Fit::AtLeast);
  order = fitOrder(module.rules(), Access::Fence, order, Fit::AtLeast);
  module.emitVoid(OpMemoryBarrier, {operandOf(module, scope), operandOf(module, order, fenceFlagsArgument(call, 0))});
  return {};
}

Value workItemFence(Call& call) {
  Module& module = call.module();
  const OperandBits flags = fenceFlagsArgument(call, 0);
  const OperandBits order = orderArgument(call, 1, Access::Fence);
  const OperandBits scope = scopeArgument(call, 2, Access::Fence);
  module.emitVoid(OpMemoryBarrier, {operandOf(module, scope), operandOf(module, order, flags)});
  return {};
}

Value spirvBarrier(Call& call) {
  Module& module = call.module();
  module.emitVoid(OpControlBarrier, {groups::executionScope(call, Group::Argument),
                                     operandOf(module, spirvScopeArgument(call, 1, Access::Fence)),
                                     operandOf(module, spirvSemanticsArgument(call, 2, Access::Fence))});
  return {};
}

Value spirvFence(Call& call) {
  Module& module = call.module();
  module.emitVoid(OpMemoryBarrier, {operandOf(module, spirvScopeArgument(call, 0, Access::Fence)),
                                    operandOf(module, spirvSemanticsArgument(call, 1, Access::Fence))});
  return {};
}

}  // namespace ocl2spv::builtins::barriers
