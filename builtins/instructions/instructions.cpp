#include "builtins/instructions/instructions.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "builtins/registry/arguments.h"
#include "builtins/registry/composite.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::instructions {
namespace {

using spirv::Value;
using Access = spv::MemoryAccessMask;

/// Appends the memory operands that the arguments from `first` on give.
void addMemoryOperands(const Call& call, std::size_t first, std::vector<spirv::Operand>& operands) {
  if (first == call.argumentCount()) return;
  const std::uint64_t mask = requireConstant(call, first, "memory operand mask");
  if ((mask & ~static_cast<std::uint64_t>(Access::Volatile | Access::Aligned | Access::Nontemporal)) != 0) {
    throw Refusal(Code::BuiltinSignature, "only the memory operands Volatile, Aligned and Nontemporal exist in OpenCL");
  }
  operands.emplace_back(static_cast<Access>(mask));
  if ((mask & static_cast<std::uint64_t>(Access::Aligned)) == 0) return;
  const std::uint64_t alignment = first + 1 < call.argumentCount() ? requireConstant(call, first + 1, "alignment") : 0;
  if (!std::has_single_bit(alignment) || alignment > std::numeric_limits<std::uint32_t>::max()) {
    throw Refusal(Code::BuiltinSignature, "the memory operand Aligned must be followed by a power of two");
  }
  operands.emplace_back(spirv::Literal{static_cast<std::uint32_t>(alignment)});
}

Value pointerTo(Call& call, spirv::Type type) {
  if (type.isBool()) throw Refusal(Code::BuiltinSignature, "a boolean has no form in memory; use an 8-bit integer");
  return call.pointerArgument(0, type);
}

Value deliverPair(spirv::Module& module, const CompositeResult& result, Value low, Value high) {
  const spirv::Type type = result.type();
  if (type.opcode() != OpTypeStruct || type.members() != std::vector{low.type, high.type}) {
    throw Refusal(Code::BuiltinSignature, "the result must be a struct of two values of the operands' type");
  }
  return result.deliver(module.emit(OpCompositeConstruct, type, {low, high}));
}

}  // namespace

Value withCarry(Call& call, spv::Op opcode) {
  spirv::Module& module = call.module();
  const CompositeResult result(call);
  const Value left = call.argument(result.firstArgument());
  const Value low = module.emit(opcode, left.type, {left, call.argument(result.firstArgument() + 1)});
  // Only a sum that wrapped is below its first operand, and only a difference that wrapped is above it.
  const Value wrapped = spirv::compare(module, opcode == OpIAdd ? OpULessThan : OpUGreaterThan, low, left);
  const Value one = module.constant(low.type, 1);
  return deliverPair(module, result, low, spirv::select(module, wrapped, one, module.null(low.type)));
}

Value multiplyExtended(Call& call, OpenCLLIB::Entrypoints highHalf) {
  spirv::Module& module = call.module();
  const CompositeResult result(call);
  const Value left = call.argument(result.firstArgument());
  const Value right = call.argument(result.firstArgument() + 1);
  const Value low = module.emit(OpIMul, left.type, {left, right});
  return deliverPair(module, result, low, module.extended(highHalf, left.type, {left, right}));
}

Value logicalNot(Call& call) {
  spirv::Module& module = call.module();
  const spirv::Type type = call.resultType();
  return module.emit(OpSelect, type, {call.argument(0), module.constant(type, 0), module.constant(type, 1)});
}

Value load(Call& call) {
  std::vector<spirv::Operand> operands{pointerTo(call, call.resultType())};
  addMemoryOperands(call, 1, operands);
  return call.module().emit(OpLoad, call.resultType(), operands);
}

Value store(Call& call) {
  const Value value = passedValue(call, 1);
  std::vector<spirv::Operand> operands{pointerTo(call, value.type), value};
  addMemoryOperands(call, 2, operands);
  call.module().emitVoid(OpStore, operands);
  return {};
}

}  // namespace ocl2spv::builtins::instructions
