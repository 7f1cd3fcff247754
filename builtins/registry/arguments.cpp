#include "builtins/registry/arguments.h"

#include <bit>
#include <limits>
#include <optional>
#include <string>

#include "support/refusal.h"

namespace ocl2spv::builtins {

const mangle::Type& mangledType(const Call& call, std::size_t index) {
  const mangle::Signature& signature = call.signature();
  const std::size_t count = signature.parameters.size();
  // A result that is returned through a pointer is an argument that the mangled name omits.
  if (!signature.isVariadic && call.argumentCount() == count + 1) --index;
  if (index >= count)
    throw Refusal(Code::BuiltinSignature, "its name must be mangled with the types of its parameters");
  return signature.parameters[index];
}

bool isSigned(const Call& call, std::size_t index) { return mangledType(call, index).kind == mangle::Kind::Signed; }

spirv::Type numberType(spirv::Module& module, const mangle::Type& type) {
  if (type.kind == mangle::Kind::Bool) return module.vectorType(module.boolType(), type.lanes);
  if (!type.isNumber()) throw Refusal(Code::BuiltinSignature, "its mangled name must give a number type");
  return module.vectorType(type.isInteger() ? module.intType(type.width) : module.floatType(type.width), type.lanes);
}

spirv::Type movedType(spirv::Module& module, mangle::Type type) {
  if (type.kind == mangle::Kind::Float && type.width == 16 && module.rules().keepsHalvesAsBits())
    type.kind = mangle::Kind::Unsigned;
  return numberType(module, type);
}

spirv::Value passedValue(Call& call, std::size_t index) {
  const spirv::Type type = call.passedType(index);
  return type ? call.module().emit(spv::Op::OpLoad, type, {call.pointerArgument(index, type)}) : call.argument(index);
}

std::uint64_t requireConstant(const Call& call, std::size_t index, std::string_view role) {
  if (const std::optional<std::uint64_t> constant = call.constantArgument(index)) return *constant;
  throw Refusal(Code::BuiltinSignature, "the " + std::string(role) + " must be a constant");
}

std::vector<spirv::Operand> arguments(Call& call, std::size_t first) {
  std::vector<spirv::Operand> operands;
  operands.reserve(call.argumentCount());
  for (std::size_t index = first; index < call.argumentCount(); ++index) operands.emplace_back(call.argument(index));
  return operands;
}

void addMemoryOperands(const Call& call, std::size_t first, std::vector<spirv::Operand>& operands) {
  using Access = spv::MemoryAccessMask;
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

std::vector<spirv::Operand> operandsByGrammar(Call& call, spv::Op opcode, Pointee pointee) {
  std::vector<spirv::Operand> operands;
  for (const grammar::Parameter parameter : grammar::find(opcode)->parameters()) {
    const std::size_t index = operands.size();
    if (index == call.argumentCount()) break;
    if (parameter.kind == grammar::Kind::MemoryAccess) {
      if (call.constantArgument(index) != 0U) addMemoryOperands(call, index, operands);
      break;
    }
    if (grammar::categoryOf(parameter.kind) == grammar::Category::Id) {
      operands.emplace_back(argumentAs(call, index, pointee));
    } else {
      const std::uint64_t bits = requireConstant(call, index, "argument " + std::to_string(index + 1));
      operands.emplace_back(spirv::Literal{static_cast<std::uint32_t>(bits)});
    }
  }
  return operands;
}

spirv::Value emitForCall(Call& call, spv::Op opcode, spirv::Operands operands) {
  if (!call.resultType().isVoid()) return call.module().emit(opcode, call.resultType(), operands);
  call.module().emitVoid(opcode, operands);
  return {};
}

}  // namespace ocl2spv::builtins
