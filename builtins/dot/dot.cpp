#include "builtins/dot/dot.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "builtins/registry/arguments.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins {
namespace dot {
namespace {

constexpr auto kFourBytes = spv::PackedVectorFormat::PackedVectorFormat4x8Bit;

bool accumulates(Dot what) {
  return what.opcode == OpUDotAccSat || what.opcode == OpSDotAccSat || what.opcode == OpSUDotAccSat;
}

spv::Capability capabilityFor(spirv::Type factor) {
  if (!factor.isVector()) return spv::Capability::DotProductInput4x8BitPacked;
  const bool isFourBytes = factor.lanes() == 4 && factor.width() == 8;
  return isFourBytes ? spv::Capability::DotProductInput4x8Bit : spv::Capability::DotProductInputAll;
}

/// Lane by lane, for factors that the device has no instruction for.
Value expandedDot(Call& call, Dot what) {
  const bool noneSigned = what.opcode == OpUDot || what.opcode == OpUDotAccSat;
  const bool bothSigned = what.opcode == OpSDot || what.opcode == OpSDotAccSat;
  spirv::Module& module = call.module();
  const spirv::Type type = call.resultType();
  // Scalars, since a driver that vectorises across work-items makes slow code of short vectors.
  const auto lanesOf = [&](std::size_t index, bool isSigned) {
    Value factor = call.argument(index);
    if (!factor.type.isVector()) factor = spirv::bitcast(module, factor, module.vectorType(module.intType(8), 4));
    std::vector<Value> lanes;
    for (unsigned lane = 0; lane < factor.type.lanes(); ++lane) {
      const Value narrow = module.emit(OpCompositeExtract, factor.type.element(), {factor, spirv::Literal{lane}});
      lanes.push_back(spirv::resize(module, narrow, type, isSigned));
    }
    return lanes;
  };
  const std::vector<Value> left = lanesOf(0, !noneSigned && !what.swapsFactors);
  const std::vector<Value> right = lanesOf(1, bothSigned || what.swapsFactors);
  Value sum = module.emit(OpIMul, type, {left.front(), right.front()});
  for (std::size_t lane = 1; lane < left.size(); ++lane)
    sum = module.emit(OpIAdd, type, {sum, module.emit(OpIMul, type, {left[lane], right[lane]})});
  if (!accumulates(what)) return sum;
  return module.extended(noneSigned ? OpenCLLIB::UAdd_sat : OpenCLLIB::SAdd_sat, type, {sum, call.argument(2)});
}

}  // namespace

Value floatDot(Call& call) {
  const Value first = call.argument(0);
  return call.module().emit(first.type.isVector() ? OpDot : OpFMul, call.resultType(), {first, call.argument(1)});
}

bool hasWideResult(const Declaration& declaration) {
  return declaration.result.width() >= declaration.parameters[0].width();
}

bool hasWideAccumulator(const Declaration& declaration) {
  return hasWideResult(declaration) && declaration.parameters[2] == declaration.result;
}

}  // namespace dot

spirv::Value generate(Call& call, Dot what) {
  using namespace dot;
  const std::size_t format = accumulates(what) ? 3 : 2;
  if (format < call.argumentCount() &&
      requireConstant(call, format, "packed format") != static_cast<unsigned>(kFourBytes)) {
    throw Refusal(Code::BuiltinSignature, "the packed format must be 0, for four bytes");
  }
  spirv::Module& module = call.module();
  Value first = call.argument(0);
  Value second = call.argument(1);
  const auto isAllowed = [&] { return module.rules().allowsCapability(capabilityFor(first.type)); };
  if (module.rules().usesFallbacks() && !module.rules().allowsCapability(spv::Capability::DotProduct)) {
    module.noteFallback(call.signature().stem());
    return expandedDot(call, what);
  }
  // A device that lacks only a part of the extension gets another form.
  if (!isAllowed() && module.rules().allowsCapability(spv::Capability::DotProduct)) {
    if (capabilityFor(first.type) == spv::Capability::DotProductInput4x8Bit) {
      first = spirv::bitcast(module, first, module.intType(32));
      second = spirv::bitcast(module, second, first.type);
    }
    if (!isAllowed()) return expandedDot(call, what);
  }
  std::vector<spirv::Operand> operands{first, second};
  if (what.swapsFactors) std::swap(operands[0], operands[1]);
  if (accumulates(what)) operands.emplace_back(call.argument(2));
  if (!first.type.isVector()) operands.emplace_back(kFourBytes);
  return module.emit(what.opcode, call.resultType(), operands);
}

}  // namespace ocl2spv::builtins
