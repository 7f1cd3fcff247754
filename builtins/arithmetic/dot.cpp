#include "builtins/arithmetic/dot.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "builtins/arguments.h"
#include "spirv/operations.h"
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

/// Lane by lane, for factors that the device has no instruction for.
Value expandedDot(Call& call, Signs signs, bool accumulates) {
  spirv::Module& module = call.module();
  const spirv::Type type = call.resultType();
  const auto widened = [&](std::size_t index, bool isSigned) {
    Value factor = call.argument(index);
    if (!factor.type.isVector()) factor = spirv::bitcast(module, factor, module.vectorType(module.intType(8), 4));
    return spirv::resize(module, factor, module.vectorType(type, factor.type.lanes()), isSigned);
  };
  const Value left = widened(0, signs == Signed || signs == FirstSigned);
  const Value products = module.emit(OpIMul, left.type, {left, widened(1, signs == Signed || signs == SecondSigned)});
  Value sum = module.emit(OpCompositeExtract, type, {products, spirv::Literal{0}});
  for (unsigned lane = 1; lane < left.type.lanes(); ++lane) {
    sum = module.emit(OpIAdd, type, {sum, module.emit(OpCompositeExtract, type, {products, spirv::Literal{lane}})});
  }
  if (!accumulates) return sum;
  return module.extended(signs == Unsigned ? OpenCLLIB::UAdd_sat : OpenCLLIB::SAdd_sat, type, {sum, call.argument(2)});
}

Value emitDot(Call& call, Signs signs, bool accumulates) {
  spirv::Module& module = call.module();
  Value first = call.argument(0);
  Value second = call.argument(1);
  const auto isAllowed = [&] { return module.rules().allowsCapability(capabilityFor(first.type)); };
  // A target without the extension is refused; a device that lacks only a part of it gets another form.
  if (!isAllowed() && module.rules().allowsCapability(spv::Capability::DotProduct)) {
    if (capabilityFor(first.type) == spv::Capability::DotProductInput4x8Bit) {
      first = spirv::bitcast(module, first, module.intType(32));
      second = spirv::bitcast(module, second, first.type);
    }
    if (!isAllowed()) return expandedDot(call, signs, accumulates);
  }
  std::vector<spirv::Operand> operands{first, second};
  // The mixed instruction takes the signed factor first.
  if (signs == SecondSigned) std::swap(operands[0], operands[1]);
  if (accumulates) operands.emplace_back(call.argument(2));
  if (!first.type.isVector()) operands.emplace_back(kPackedBytes);
  module.require(capabilityFor(first.type));
  return module.emit(opcodeFor(signs, accumulates), call.resultType(), operands);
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
