#include "builtins/instructions/instructions.h"

#include <cstddef>
#include <cstdint>
#include <vector>

#include "builtins/registry/arguments.h"
#include "builtins/registry/composite.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::instructions {
namespace {

Value pointerTo(Call& call, spirv::Type type) {
  if (type.isBool()) throw Refusal(Code::BuiltinSignature, "a boolean has no form in memory; use an 8-bit integer");
  return call.pointerArgument(0, type);
}

Value deliverPair(spirv::Module& module, const CompositeResult& result, spv::Op opcode, Value first, Value second) {
  const spirv::Type type = result.type();
  if (type.opcode() != OpTypeStruct || type.members() != std::vector{first.type, second.type}) {
    throw Refusal(Code::BuiltinSignature, "the result must be a struct of two values of the operands' type");
  }
  return result.deliver(module.emit(opcode, type, {first, second}));
}

/// Writes the instruction in a block that runs only if `predicate` holds. Otherwise the result is `usual`.
Value emitIf(Call& call, Value predicate, spv::Op opcode, spirv::Operands operands, Value usual = {}) {
  spirv::Module& module = call.module();
  const spirv::Id head = module.currentBlock();
  const spirv::Id side = module.newId();
  const spirv::Id join = module.newId();
  module.branch(predicate, side, join, join);
  module.beginBlock(side);
  const Value result = emitForCall(call, opcode, operands);
  module.emitVoid(OpBranch, {join});
  module.beginBlock(join);
  return result ? module.emit(OpPhi, result.type, {result, side, usual, head}) : result;
}

}  // namespace

Value withCarry(Call& call, spv::Op opcode) {
  spirv::Module& module = call.module();
  const CompositeResult result(call);
  const Value left = call.argument(result.firstArgument());
  const Value right = call.argument(result.firstArgument() + 1);
  if (!module.rules().has("pair-results"))
    return deliverPair(module, result, opcode == OpIAdd ? OpIAddCarry : OpISubBorrow, left, right);
  const Value low = module.emit(opcode, left.type, {left, right});
  // Only a sum that wrapped is below its first operand, and only a difference that wrapped is above it.
  const Value wrapped = spirv::compare(module, opcode == OpIAdd ? OpULessThan : OpUGreaterThan, low, left);
  const Value one = module.constant(low.type, 1);
  return deliverPair(module, result, OpCompositeConstruct, low,
                     spirv::select(module, wrapped, one, module.null(low.type)));
}

Value multiplyExtended(Call& call, OpenCLLIB::Entrypoints highHalf) {
  spirv::Module& module = call.module();
  const CompositeResult result(call);
  const Value left = call.argument(result.firstArgument());
  const Value right = call.argument(result.firstArgument() + 1);
  if (!module.rules().has("pair-results"))
    return deliverPair(module, result, highHalf == OpenCLLIB::UMul_hi ? OpUMulExtended : OpSMulExtended, left, right);
  const Value low = module.emit(OpIMul, left.type, {left, right});
  return deliverPair(module, result, OpCompositeConstruct, low, module.extended(highHalf, left.type, {left, right}));
}

Value logicalNot(Call& call) {
  spirv::Module& module = call.module();
  const spirv::Type type = call.resultType();
  if (!module.rules().has("logical-operations")) return module.emit(OpLogicalNot, type, {call.argument(0)});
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

Value loadIf(Call& call) {
  std::vector<spirv::Operand> operands{pointerTo(call, call.resultType())};
  addMemoryOperands(call, 3, operands);
  const Value predicate = call.argument(1);
  return emitIf(call, predicate, OpLoad, operands, call.argument(2));
}

Value storeIf(Call& call) {
  const Value value = call.argument(1);
  std::vector<spirv::Operand> operands{pointerTo(call, value.type), value};
  addMemoryOperands(call, 3, operands);
  return emitIf(call, call.argument(2), OpStore, operands);
}

Value sigmoid(Call& call) {
  spirv::Module& module = call.module();
  const spirv::Type type = call.resultType();
  constexpr std::array<std::uint64_t, 3> kOnes{0x3c00, 0x3f80'0000, 0x3ff0'0000'0000'0000};
  const Value one = module.constant(type, kOnes.at(type.width() / 32));
  const Value power = module.extended(OpenCLLIB::Exp, type, {module.emit(OpFNegate, type, {call.argument(0)})});
  return module.emit(OpFDiv, type, {one, module.emit(OpFAdd, type, {one, power})});
}

Value bitwiseFunction(Call& call) {
  spirv::Module& module = call.module();
  const std::uint64_t table = requireConstant(call, 3, "truth table");
  if (table > 0xff) throw Refusal(Code::BuiltinSignature, "the truth table must have eight bits");
  if (module.rules().grantsCapability(newer::TernaryBitwiseFunctionINTEL))
    return emitForCall(call, newer::OpBitwiseFunctionINTEL, arguments(call));
  // Each argument in turn chooses between neighbouring entries, and so halves the table.
  const spirv::Type type = call.resultType();
  std::vector<Value> entries;
  entries.reserve(8);
  for (unsigned bit = 0; bit < 8; ++bit) entries.push_back(module.constant(type, 0 - (table >> bit & 1)));
  for (std::size_t index = 0, count = 4; index < 3; ++index, count /= 2) {
    for (std::size_t place = 0; place < count; ++place) {
      const Value clear = entries[2 * place];
      const Value set = entries[(2 * place) + 1];
      entries[place] =
          clear.id == set.id ? set : module.extended(OpenCLLIB::Bitselect, type, {clear, set, call.argument(index)});
    }
  }
  return entries.front();
}

Value abort(Call& call) {
  spirv::Module& module = call.module();
  const Value message = passedValue(call, 0);
  module.emitVoid(newer::OpAbortKHR, {message.type, message});
  module.beginBlock(module.newId());  // For what follows, which nothing reaches.
  return {};
}

}  // namespace ocl2spv::builtins::instructions
