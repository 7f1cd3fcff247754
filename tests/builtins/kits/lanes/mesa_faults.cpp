#include "mesa_faults.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace ocl2spv::test {
namespace {

bool isOneOf(const Case& one, std::initializer_list<std::string_view> names) {
  constexpr std::string_view kPrefix = "__spirv_ocl_";
  std::string_view name = one.name;
  if (name.starts_with(kPrefix)) name.remove_prefix(kPrefix.size());
  return std::ranges::count(names, name) != 0;
}

bool is(Type type, Type scalar) { return type.kind == scalar.kind && type.width == scalar.width; }

bool isWrongConversion(const Case& one) {
  const Type source = one.parameters.front();
  if (is(source, kHalf) && one.name.starts_with("convert_short") && one.name.find("_sat") != std::string_view::npos)
    return true;
  if (!one.result.isFloat() || one.name.find("onvert") == std::string_view::npos) return false;
  if (is(source, kDouble) && is(one.result, kHalf)) return true;
  const bool isDirected = one.name.ends_with("_rtz") || one.name.ends_with("_rtp") || one.name.ends_with("_rtn");
  return isDirected && (is(source, kDouble) || (is(one.result, kHalf) && !source.isFloat() && source.width >= 32));
}

}  // namespace

bool isMissingOnMesa(const Case& one) {
  return is(one.parameters.front(), kHalf) && isOneOf(one, {"asin", "asinpi", "degrees", "exp2", "log", "normalize",
                                                            "radians", "smoothstep", "step", "tgamma"});
}

bool isWrongOnMesa(const Case& one) {
  const Type type = one.parameters.front();
  if (isWrongConversion(one) || isOneOf(one, {"__spirv_SMod", "__spirv_FRem", "__spirv_FMod"})) return true;
  if (is(type, kLong)) return isOneOf(one, {"mad_sat", "s_mad_sat"});
  if (is(type, kHalf)) return isOneOf(one, {"fma"});
  return is(type, kDouble) &&
         isOneOf(one, {"cos", "cosh", "erfc", "exp", "exp10", "expm1", "fma", "fmod", "ldexp", "pow", "pown", "powr",
                       "remainder", "remquo", "rootn", "sin", "sincos", "sinh", "tan"});
}

}  // namespace ocl2spv::test
