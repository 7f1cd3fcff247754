#include "builtins/arithmetic/conversion.h"

#include "builtins/arguments.h"
#include "builtins/match.h"
#include "mangle/words.h"
#include "spirv/operations.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::conversion {
namespace {

using enum spv::Op;
using mangle::Kind;
using mangle::Suffix;
using spirv::Value;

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
  return module.emit(from == Signed ? OpSatConvertSToU : OpSatConvertUToS, type, {value});
}

spv::Op floatOpcode(Kind from, Kind to) {
  if (from == to) return OpFConvert;
  if (from == Float) return to == Signed ? OpConvertFToS : OpConvertFToU;
  return from == Signed ? OpConvertSToF : OpConvertUToF;
}

Value convert(Call& call, Kind from, Kind to, const Suffix& suffix) {
  spirv::Module& module = call.module();
  const Value value = call.argument(0);
  const spirv::Type type = call.resultType();
  if (from != Float && to != Float) return convertInteger(module, value, type, from, to, suffix.saturates);
  if (value.type == type) return value;

  const Value result = module.emit(floatOpcode(from, to), type, {value});
  const bool isExact = from == to && type.width() > value.type.width();
  if (suffix.rounding && !isExact) module.decorate(result.id, spv::Decoration::FPRoundingMode, {*suffix.rounding});
  return suffix.saturates ? saturated(module, result) : result;
}

}  // namespace

std::optional<Recipe> parse(std::string_view rest) {
  const std::optional<mangle::Type> target = mangle::takeNumberType(rest);
  const Suffix suffix = mangle::takeSuffix(rest);
  if (!target || !rest.empty() || (suffix.saturates && target->kind == Float)) return std::nullopt;
  return Recipe{
      .overloads = {{.scalars = kNumbers,
                     .lanes = Lanes::of(target->lanes),
                     .result = kT.of(scalarOf(*target)),
                     .parameters = {kT}}},
      .generator = [to = target->kind,
                    suffix](Call& call) { return convert(call, mangledType(call, 0).kind, to, suffix); },
  };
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

Value convertBySuffix(Call& call, Kind from, Kind to) {
  Suffix suffix = call.signature().suffix;
  if (suffix.saturates && to == Float)
    throw Refusal(Code::BuiltinSignature, "only a conversion to integers can saturate");
  if (from != Float && to != Float && from != to) suffix.saturates = true;
  return convert(call, from, to, suffix);
}

Value reinterpret(Call& call) { return spirv::bitcast(call.module(), call.argument(0), call.resultType()); }

bool keepsSize(const Declaration& declaration) {
  const spirv::Type from = declaration.parameters[0];
  return from.width() * from.lanes() == declaration.result.width() * declaration.result.lanes();
}

}  // namespace ocl2spv::builtins::conversion
