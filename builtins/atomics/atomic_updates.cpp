#include "builtins/atomics/atomic_updates.h"

#include <algorithm>
#include <array>
#include <utility>

#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins {
namespace {

using spirv::Module, spirv::Value;

using enum spv::Op;

/// IEEE 754's minimumNumber and maximumNumber: a NaN loses, and -0 is less than +0.
Value extremeNumber(Module& module, bool isMaximum, Value left, Value right) {
  const spirv::Type bits = module.vectorType(module.intType(left.type.width()), left.type.lanes());
  const Value merged = module.emit(isMaximum ? OpBitwiseAnd : OpBitwiseOr, bits,
                                   {spirv::bitcast(module, left, bits), spirv::bitcast(module, right, bits)});
  const Value result = module.extended(isMaximum ? OpenCLLIB::Fmax : OpenCLLIB::Fmin, left.type, {left, right});
  const Value areEqual = spirv::compare(module, OpFOrdEqual, left, right);
  return spirv::select(module, areEqual, spirv::bitcast(module, merged, left.type), result);
}

/// Its minimum and maximum, where a NaN wins.
Value orderedExtremum(Module& module, bool isMaximum, Value left, Value right) {
  Value result = extremeNumber(module, isMaximum, left, right);
  const spirv::Type flags = module.vectorType(module.boolType(), left.type.lanes());
  for (const Value side : {left, right}) {
    result = spirv::select(module, module.emit(OpIsNan, flags, {side}), side, result);
  }
  return result;
}

using Pair = std::pair<Update, spv::Op>;
constexpr auto kIntegerInstructions = std::to_array<Pair>({{Update::Exchange, OpAtomicExchange},
                                                           {Update::Add, OpAtomicIAdd},
                                                           {Update::Subtract, OpAtomicISub},
                                                           {Update::Increment, OpAtomicIIncrement},
                                                           {Update::Decrement, OpAtomicIDecrement},
                                                           {Update::And, OpAtomicAnd},
                                                           {Update::Or, OpAtomicOr},
                                                           {Update::Xor, OpAtomicXor},
                                                           {Update::SignedMax, OpAtomicSMax},
                                                           {Update::SignedMin, OpAtomicSMin},
                                                           {Update::UnsignedMax, OpAtomicUMax},
                                                           {Update::UnsignedMin, OpAtomicUMin}});

}  // namespace

std::optional<spv::Op> integerInstruction(Update update) {
  const auto* pair = std::ranges::find(kIntegerInstructions, update, &Pair::first);
  return pair != kIntegerInstructions.end() ? std::optional(pair->second) : std::nullopt;
}

Update updateOf(spv::Op opcode) {
  const auto* pair = std::ranges::find(kIntegerInstructions, opcode, &Pair::second);
  if (pair != kIntegerInstructions.end()) return pair->first;
  return opcode == OpAtomicFAddEXT ? Update::FloatAdd : opcode == OpAtomicFMinEXT ? Update::FloatMin : Update::FloatMax;
}

Value updatedValue(Module& module, Update update, Value old, Value operand) {
  const spirv::Type type = old.type;
  const auto apply = [&](spv::Op opcode) { return module.emit(opcode, type, {old, operand}); };
  const auto call = [&](OpenCLLIB::Entrypoints function) { return module.extended(function, type, {old, operand}); };
  const auto stepped = [&](spv::Op opcode) { return module.emit(opcode, type, {old, module.constant(type, 1)}); };
  const auto isBelow = [&](Value left, Value right) { return spirv::compare(module, OpULessThan, left, right); };
  const auto choose = [&](Value condition, Value ifTrue, Value ifFalse) {
    return spirv::select(module, condition, ifTrue, ifFalse);
  };
  switch (update) {
    case Update::Exchange: return operand;
    case Update::Add: return apply(OpIAdd);
    case Update::Subtract: return apply(OpISub);
    case Update::Increment: return stepped(OpIAdd);
    case Update::Decrement: return stepped(OpISub);
    case Update::And: return apply(OpBitwiseAnd);
    case Update::Nand: return module.emit(OpNot, type, {apply(OpBitwiseAnd)});
    case Update::Or: return apply(OpBitwiseOr);
    case Update::Xor: return apply(OpBitwiseXor);
    case Update::SignedMax: return call(OpenCLLIB::SMax);
    case Update::SignedMin: return call(OpenCLLIB::SMin);
    case Update::UnsignedMax: return call(OpenCLLIB::UMax);
    case Update::UnsignedMin: return call(OpenCLLIB::UMin);
    case Update::FloatAdd: return apply(OpFAdd);
    case Update::FloatSubtract: return apply(OpFSub);
    case Update::FloatMax: return call(OpenCLLIB::Fmax);
    case Update::FloatMin: return call(OpenCLLIB::Fmin);
    case Update::FloatMaximum: return orderedExtremum(module, true, old, operand);
    case Update::FloatMinimum: return orderedExtremum(module, false, old, operand);
    case Update::FloatMaximumNumber: return extremeNumber(module, true, old, operand);
    case Update::FloatMinimumNumber: return extremeNumber(module, false, old, operand);
    case Update::IncrementWrap: {
      const Value next = stepped(OpIAdd);
      const Value zero = module.constant(type, 0);
      return choose(isBelow(old, operand), next, zero);
    }
    case Update::DecrementWrap: {
      // Zero steps to the greatest number, so one comparison finds both it and a value above the operand.
      const Value previous = stepped(OpISub);
      return choose(isBelow(previous, operand), previous, operand);
    }
    case Update::SubtractIfNoWrap: {
      const Value difference = apply(OpISub);
      return choose(isBelow(old, operand), old, difference);
    }
    case Update::SubtractSaturated: return call(OpenCLLIB::USub_sat);
  }
  throw Refusal(Code::Internal, "unknown atomic update");
}

}  // namespace ocl2spv::builtins
