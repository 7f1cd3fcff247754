#include "builtins/arithmetic/dot.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "builtins/arguments.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::dot {
namespace {

using enum spv::Op;
using spirv::Value;

constexpr auto kPackedBytes = spv::PackedVectorFormat::PackedVectorFormat4x8Bit;

spv::Op opcodeFor(Signs signs, bool accumulates) {
  if (signs == Unsigned) return accumulates ? OpUDotAccSat : OpUDot;
  if (signs == Signed) return accumulates ? OpSDotAccSat : OpSDot;
  return accumulates ? OpSUDotAccSat : OpSUDot;
}

spv::Capability capabilityFor(spirv::Type factor) {
  if (!factor.isVector()) return spv::Capability::DotProductInput4x8BitPacked;
  const bool isFourBytes = factor.lanes() == 4 && factor.width() == 8;
  return isFourBytes ? spv::Capability::DotProductInput4x8Bit : spv::Capability::DotProductInputAll;
}

Value emitDot(Call& call, Signs signs, bool accumulates) {
  const Value first = call.argument(0);
  std::vector<spirv::Operand> operands{first, call.argument(1)};
  // The mixed instruction takes the signed factor first.
  if (signs == SecondSigned) std::swap(operands[0], operands[1]);
  if (accumulates) operands.emplace_back(call.argument(2));
  if (!first.type.isVector()) operands.emplace_back(kPackedBytes);
  call.module().require(capabilityFor(first.type));
  return call.module().emit(opcodeFor(signs, accumulates), call.resultType(), operands);
}

}  // namespace

Value floatDot(Call& call) {
  const Value first = call.argument(0);
  return call.module().emit(first.type.isVector() ? OpDot : OpFMul, call.resultType(), {first, call.argument(1)});
}

Value integerDot(Call& call, Signs signs) { return emitDot(call, signs, call.argumentCount() == 3); }

Value dotBySigns(Call& call) {
  if (isSigned(call, 0)) return integerDot(call, isSigned(call, 1) ? Signed : FirstSigned);
  return integerDot(call, isSigned(call, 1) ? SecondSigned : Unsigned);
}

Value spirvDot(Call& call, Signs signs, bool accumulates) {
  const std::size_t format = accumulates ? 3 : 2;
  if (format < call.argumentCount() &&
      requireConstant(call, format, "packed format") != static_cast<unsigned>(kPackedBytes)) {
    throw Refusal(Code::BuiltinSignature, "the packed format must be 0, for four bytes");
  }
  return emitDot(call, signs, accumulates);
}

bool hasWideResult(const Declaration& declaration) {
  return declaration.result.width() >= declaration.parameters[0].width();
}

bool hasWideAccumulator(const Declaration& declaration) {
  return hasWideResult(declaration) && declaration.parameters[2] == declaration.result;
}

}  // namespace ocl2spv::builtins::dot
