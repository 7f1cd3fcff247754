// The generators of the plainest kinds, which many families use.
#include "builtins/registry/writes.h"

#include <algorithm>
#include <string>
#include <vector>

#include "builtins/registry/arguments.h"
#include "spirv/operations.h"
#include "support/refusal.h"
#include "target/features.h"

namespace ocl2spv::builtins {
namespace {

using spv::Scope;

spirv::Type typeFor(Call& call, std::size_t index, Pointee pointee) {
  spirv::Module& module = call.module();
  const spirv::Type result = call.resultType();
  switch (pointee) {
    case Pointee::Bytes: break;
    case Pointee::Unchanged: return call.argument(index).type.element();
    case Pointee::Result: return result;
    case Pointee::Ints: return module.vectorType(module.intType(32), result.lanes());
    case Pointee::Lane: return (result.isVoid() ? call.argument(call.argumentCount() - 1).type : result).scalar();
    case Pointee::Event: return module.handleType(spv::Op::OpTypeDeviceEvent);
    case Pointee::Mangled: return movedType(module, mangledType(call, index));
  }
  return module.intType(8);
}

Scope scopeArgument(const Call& call, Scope widest) {
  const std::uint64_t number = requireConstant(call, 0, "scope");
  if (number < static_cast<std::uint64_t>(widest) || number > static_cast<std::uint64_t>(Scope::Subgroup)) {
    throw Refusal(Code::BuiltinSignature, "OpenCL does not allow the scope " + std::to_string(number) + " here");
  }
  const auto scope = static_cast<Scope>(number);
  if (scope == Scope::Subgroup) call.module().rules().checkOpenClFeature("cl_khr_subgroups");
  return scope;
}

}  // namespace

Value argumentAs(Call& call, std::size_t index, Pointee pointee) {
  const Value value = call.argument(index);
  return value.type.isPointer() ? call.pointerArgument(index, typeFor(call, index, pointee)) : value;
}

spv::Op Opcodes::of(const Call& call) const {
  // A half may be kept as an integer.
  const std::vector<mangle::Type>& mangled = call.signature().parameters;
  if (call.resultType().isFloat() || (!mangled.empty() && mangled.front().kind == mangle::Kind::Float)) return forFloat;
  return forSigned == forUnsigned || isSigned(call, 0) ? forSigned : forUnsigned;
}

Value generate(Call& call, Extended what) {
  spirv::Module& module = call.module();
  // fmax and fmin give all that these two promise.
  if (what.instruction == OpenCLLIB::FMax_common && module.rules().has("common-extremes"))
    what.instruction = OpenCLLIB::Fmax;
  if (what.instruction == OpenCLLIB::FMin_common && module.rules().has("common-extremes"))
    what.instruction = OpenCLLIB::Fmin;
  const spirv::Type type = call.resultType();
  const auto operand = [&](std::size_t index) {
    const Value value = argumentAs(call, index, what.pointee);
    const bool isSpread = type.isVector() && !value.type.isVector() && !value.type.isPointer();
    return isSpread ? spirv::splat(module, value, type.lanes()) : value;
  };
  // Spelled out by count, so that the commonest calls allocate nothing.
  const auto write = [&](spirv::Operands operands) {
    const Value result = module.extended(what.instruction, type, operands);
    return type.isVoid() ? Value{} : result;
  };
  switch (call.argumentCount()) {
    case 1: return write({operand(0)});
    case 2: return write({operand(0), operand(1)});
    default: return write({operand(0), operand(1), operand(2)});
  }
}

Value generate(Call& call, Instruction what) {
  std::vector<spirv::Operand> operands;
  operands.reserve(call.argumentCount());
  for (std::size_t index = 0; index < call.argumentCount(); ++index)
    operands.emplace_back(argumentAs(call, index, what.pointee));
  if (what.takesLastFirst) std::ranges::rotate(operands, operands.end() - 1);
  return emitForCall(call, what.opcode, operands);
}

Value generate(Call& call, ByGrammar what) {
  const grammar::Entry& entry = *grammar::find(what.opcode);
  if (what.isHint && !call.module().rules().grantsCapability(entry.capabilities().front())) return {};
  for (std::size_t index = 0; index < call.argumentCount(); ++index) {
    const bool isId = index < entry.parameters().size() && entry.parameters()[index].kind == grammar::Kind::IdRef;
    if ((isId && (what.constants >> index & 1) == 0) || call.constantArgument(index)) continue;
    if (what.isHint) return {};
    throw Refusal(Code::BuiltinSignature, "argument " + std::to_string(index + 1) + " must be a constant");
  }
  return emitForCall(call, what.opcode, operandsByGrammar(call, what.opcode, Pointee::Bytes));
}

Value generate(Call& call, Shaped what) {
  spirv::Module& module = call.module();
  if (what.isHint && !module.rules().grantsCapability(grammar::find(what.opcode)->capabilities().front())) return {};
  std::vector<spirv::Operand> given;
  given.reserve(call.argumentCount());
  for (std::size_t index = 0; index < call.argumentCount(); ++index)
    given.emplace_back(argumentAs(call, index, Pointee::Bytes));
  if (what.takesLastFirst) std::ranges::rotate(given, given.end() - 1);
  std::vector<spirv::Operand> operands;
  for (const std::uint8_t number : what.before) {
    if (number != 0) operands.emplace_back(module.constant32(number));
  }
  operands.insert(operands.end(), given.begin(), given.end());
  if (what.after != 0) operands.emplace_back(module.constant32(what.after));
  if (what.mask != 0) operands.emplace_back(Literal{what.mask});
  return emitForCall(call, what.opcode, operands);
}

Value onlyByFallback(Call& /*call*/) { throw Refusal(Code::Internal, "the builtin's fallback has not been linked"); }

Value generate(Call& call, Scoped what) {
  constexpr std::array kScopes{Scope::Device, Scope::Workgroup, Scope::Subgroup};
  const bool isClock = what.opcode == spv::Op::OpReadClockKHR;
  const bool isGiven = what.group == Group::Argument;
  const Scope scope = isGiven ? scopeArgument(call, isClock ? Scope::Device : Scope::Workgroup)
                              : kScopes.at(static_cast<std::size_t>(what.group));
  if (isClock) call.module().rules().checkPart(target::clockPart(scope));
  std::vector<spirv::Operand> operands = arguments(call);
  if (!isGiven) operands.insert(operands.begin(), call.module().constant32(static_cast<std::uint32_t>(scope)));
  return emitForCall(call, what.opcode, operands);
}

}  // namespace ocl2spv::builtins
