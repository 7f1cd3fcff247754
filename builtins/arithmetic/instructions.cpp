#include "builtins/arithmetic/instructions.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "builtins/arithmetic/composite.h"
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

}  // namespace

Value computePair(Call& call, spv::Op opcode) {
  const CompositeResult result(call);
  const Value left = call.argument(result.firstArgument());
  const Value right = call.argument(result.firstArgument() + 1);
  const spirv::Type type = result.type();
  if (type.opcode() != OpTypeStruct || type.members() != std::vector{left.type, left.type}) {
    throw Refusal(Code::BuiltinSignature, "the result must be a struct of two values of the operands' type");
  }
  return result.deliver(call.module().emit(opcode, type, {left, right}));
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
