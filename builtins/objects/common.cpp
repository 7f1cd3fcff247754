#include "builtins/objects/common.h"

#include <cstdint>
#include <string>
#include <vector>

#include "builtins/arguments.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::objects {

using spirv::Value;

Value scopeConstant(spirv::Module& module, spv::Scope scope) {
  return module.constant32(static_cast<std::uint32_t>(scope));
}

Value untypedArgument(Call& call, std::size_t index) {
  const Value value = call.argument(index);
  return value.type.isPointer() ? call.pointerArgument(index, call.module().intType(8)) : value;
}

Value emitForCall(Call& call, spv::Op opcode, spirv::Operands operands) {
  if (!call.resultType().isVoid()) return call.module().emit(opcode, call.resultType(), operands);
  call.module().emitVoid(opcode, operands);
  return {};
}

Value untypedInstruction(Call& call, spv::Op opcode) {
  std::vector<spirv::Operand> operands;
  operands.reserve(call.argumentCount());
  for (std::size_t index = 0; index < call.argumentCount(); ++index)
    operands.emplace_back(untypedArgument(call, index));
  return emitForCall(call, opcode, operands);
}

Value scopedInstruction(Call& call, spv::Op opcode, spv::Scope scope) {
  std::vector<spirv::Operand> operands = arguments(call);
  operands.insert(operands.begin(), scopeConstant(call.module(), scope));
  return emitForCall(call, opcode, operands);
}

Value spelledScopedInstruction(Call& call, spv::Op opcode, spv::Scope widest) {
  constexpr auto subgroup = static_cast<std::uint64_t>(spv::Scope::Subgroup);
  const std::uint64_t scope = requireConstant(call, 0, "scope");
  if (scope < static_cast<std::uint64_t>(widest) || scope > subgroup) {
    throw Refusal(Code::BuiltinSignature, "OpenCL does not allow the scope " + std::to_string(scope) + " here");
  }
  if (scope == subgroup) call.module().rules().checkOpenClFeature("cl_khr_subgroups");
  return instruction(call, opcode);
}

Value loadSizes(spirv::Module& module, Value pointer) {
  return module.emit(spv::Op::OpLoad, pointer.type.element(),
                     {pointer, spv::MemoryAccessMask::Aligned, spirv::Literal{module.addressBits() / 8}});
}

}  // namespace ocl2spv::builtins::objects
