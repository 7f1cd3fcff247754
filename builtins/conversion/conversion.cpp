#include "builtins/conversion/conversion.h"

#include "builtins/conversion/shader_conversion.h"
#include "builtins/registry/arguments.h"
#include "builtins/registry/match.h"
#include "mangle/words.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins {
namespace conversion {
namespace {

using enum spv::Op;
using mangle::Kind;
using mangle::Suffix;

Value saturated(spirv::Module& module, Value converted) {
  module.decorate(converted.id, spv::Decoration::SaturatedConversion);
  return converted;
}

/// A rounding suffix is legal between integers too, and means nothing.
Value convertInteger(spirv::Module& module, Value value, spirv::Type type, Kind from, Kind to, bool saturates) {
  const unsigned before = value.type.width();
  const bool alwaysFits = from == to ? type.width() >= before : from == Unsigned && type.width() > before;
  if (!saturates || alwaysFits) return spirv::resize(module, value, type, from == Signed);
  if (from == to) return saturated(module, spirv::resize(module, value, type, from == Signed));
  return module.emit(conversionOpcode(from, to, saturates), type, {value});
}

Value convert(Call& call, Kind from, Kind to, const Suffix& suffix) {
  spirv::Module& module = call.module();
  const Value value = call.argument(0);
  const spirv::Type type = call.resultType();
  if (module.isShader()) return convertInShader(module, value, type, from, to, suffix);
  if (from != Float && to != Float) return convertInteger(module, value, type, from, to, suffix.saturates);
  if (value.type == type) return value;

  const Value result = module.emit(conversionOpcode(from, to, suffix.saturates), type, {value});
  const bool isExact = from == to && type.width() > value.type.width();
  if (suffix.rounding && !isExact) module.decorate(result.id, spv::Decoration::FPRoundingMode, {*suffix.rounding});
  return suffix.saturates ? saturated(module, result) : result;
}

}  // namespace

void parse(std::string_view rest, const RowVisitor& visit) {
  const std::optional<mangle::Type> target = mangle::takeNumberType(rest);
  const Suffix suffix = mangle::takeSuffix(rest);
  if (!target || !rest.empty() || (suffix.saturates && target->kind == Float)) return;
  const Overload overload{
      .scalars = kNumbers, .lanes = Lanes::of(target->lanes), .result = kT.of(scalarOf(*target)), .parameters = {kT}};
  visit({.overloads = overload, .writes = Conversion{.to = target->kind, .suffix = suffix}});
}

std::vector<std::string> list() {
  std::vector<std::string> names;
  const auto addRoundings = [&](const std::string& stem) {
    names.push_back(stem);
    for (const std::string_view rounding : mangle::kRoundingSuffixes) names.push_back(stem + std::string(rounding));
  };
  for (const mangle::NumberName& number : mangle::kNumberNames) {
    for (const unsigned lanes : mangle::kLaneCounts) {
      const std::string type = std::string(number.name) + mangle::spellLanes(lanes);
      addRoundings(type);
      if (number.kind != Float) addRoundings(type + "_sat");
    }
  }
  return names;
}

Value reinterpret(Call& call) { return spirv::bitcast(call.module(), call.argument(0), call.resultType()); }

bool keepsSize(const Declaration& declaration) {
  const spirv::Type from = declaration.parameters[0];
  return from.width() * from.lanes() == declaration.result.width() * declaration.result.lanes();
}

}  // namespace conversion

spv::Op conversionOpcode(mangle::Kind from, mangle::Kind to, bool saturates) {
  using namespace conversion;
  if (from == Float) return to == Float ? OpFConvert : to == Signed ? OpConvertFToS : OpConvertFToU;
  if (to == Float) return from == Signed ? OpConvertSToF : OpConvertUToF;
  if (from != to && saturates) return from == Signed ? OpSatConvertSToU : OpSatConvertUToS;
  return from == Signed ? OpSConvert : OpUConvert;
}

mangle::Suffix suffixOf(Conversion what, mangle::Kind from, const mangle::Signature& signature) {
  using namespace conversion;
  Suffix suffix = what.suffix.value_or(signature.suffix);
  if (suffix.saturates && what.to == Float)
    throw Refusal(Code::BuiltinSignature, "only a conversion to integers can saturate");
  // SPIR-V's conversions across signs always saturate.
  if (!what.suffix && from != Float && what.to != Float && from != what.to) suffix.saturates = true;
  return suffix;
}

spirv::Value generate(Call& call, Conversion what) {
  const mangle::Kind from = what.from ? *what.from : mangledType(call, 0).kind;
  return conversion::convert(call, from, what.to, suffixOf(what, from, call.signature()));
}

}  // namespace ocl2spv::builtins
