// <math.h> by way of the instructions of OpenCL.std that have the same names.
#include <algorithm>
#include <array>
#include <string_view>

#include "passes/normalize/c_library/definitions.h"

namespace ocl2spv::passes::normalize::libc {
namespace {

struct MathFunction {
  std::string_view name;  ///< Of the one for `double`.
  /// The result and the parameters: `x` is a float, `i` an int, and `X` and `I` point to them.
  std::string_view shape;
  std::string_view instruction = name;
};

constexpr auto kMathFunctions = std::to_array<MathFunction>({
    {"acos", "xx"},     {"acosh", "xx"},      {"asin", "xx"},   {"asinh", "xx"},
    {"atan", "xx"},     {"atan2", "xxx"},     {"atanh", "xx"},  {"cbrt", "xx"},
    {"ceil", "xx"},     {"copysign", "xxx"},  {"cos", "xx"},    {"cosh", "xx"},
    {"erf", "xx"},      {"erfc", "xx"},       {"exp", "xx"},    {"exp10", "xx"},
    {"exp2", "xx"},     {"expm1", "xx"},      {"fabs", "xx"},   {"fdim", "xxx"},
    {"floor", "xx"},    {"fma", "xxxx"},      {"fmax", "xxx"},  {"fmin", "xxx"},
    {"fmod", "xxx"},    {"frexp", "xxI"},     {"hypot", "xxx"}, {"ilogb", "ix"},
    {"ldexp", "xxi"},   {"lgamma", "xx"},     {"log", "xx"},    {"log10", "xx"},
    {"log1p", "xx"},    {"log2", "xx"},       {"logb", "xx"},   {"modf", "xxX"},
    {"pow", "xxx"},     {"nextafter", "xxx"}, {"rint", "xx"},   {"nearbyint", "xx", "rint"},
    {"remquo", "xxxI"}, {"remainder", "xxx"}, {"round", "xx"},  {"roundeven", "xx", "rint"},
    {"sin", "xx"},      {"sinh", "xx"},       {"sqrt", "xx"},   {"scalbn", "xxi", "ldexp"},
    {"tan", "xx"},      {"tanh", "xx"},       {"tgamma", "xx"}, {"trunc", "xx"},
});

bool hasShape(const Function& function, std::string_view shape, const Type* real) {
  const auto fits = [&](const Type* type, char letter) {
    if (letter == 'x') return type == real;
    return letter == 'i' ? type->isIntegerTy(32) : type->isPointerTy();
  };
  return function.arg_size() + 1 == shape.size() &&
         std::ranges::equal(function.getFunctionType()->subtypes(), shape, fits);
}

}  // namespace

bool defineMath(Builder& body, Function& function) {
  const auto named = [](llvm::StringRef name) {
    return std::ranges::find(kMathFunctions, std::string_view(name), &MathFunction::name);
  };
  const llvm::StringRef name = function.getName();
  const bool isDouble = named(name) != kMathFunctions.end();
  if (!isDouble && !name.ends_with("f")) return false;
  const auto* row = named(isDouble ? name : name.drop_back());
  Type* real = isDouble ? body.getDoubleTy() : body.getFloatTy();
  if (row == kMathFunctions.end() || !hasShape(function, row->shape, real)) return false;

  beginBody(body, function);
  const Values arguments(llvm::make_pointer_range(function.args()));
  body.CreateRet(body.callSymbol(builtins::extendedSymbol(row->instruction), function.getReturnType(), arguments));
  return true;
}

}  // namespace ocl2spv::passes::normalize::libc
