#include "builtins/conversion/shader_conversion.h"

#include <array>
#include <cmath>

#include "builtins/registry/writes.h"
#include "spirv/shader_forms.h"
#include "spirv/term.h"

namespace ocl2spv::builtins::conversion {
namespace {

using mangle::Kind;
using mangle::Rounding;
using spirv::Term;

unsigned valueBits(Kind kind, unsigned width) { return kind == Kind::Signed ? width - 1 : width; }
std::uint64_t greatestOf(Kind kind, unsigned width) { return ~std::uint64_t{0} >> (64 - valueBits(kind, width)); }
std::uint64_t leastOf(Kind kind, unsigned width) { return kind == Kind::Signed ? ~greatestOf(kind, width) : 0; }
/// The least number that is too large.
double boundOf(Kind kind, unsigned width) { return std::ldexp(1.0, static_cast<int>(valueBits(kind, width))); }

Term clamped(Term x, Kind from, Kind to, unsigned width) {
  if (from == Kind::Signed && (to == Kind::Unsigned || width < x.width()))
    x = x.apply(GLSLstd450SMax, leastOf(to, width));
  if (greatestOf(to, width) >= greatestOf(from, x.width())) return x;
  return x.apply(from == Kind::Signed ? GLSLstd450SMin : GLSLstd450UMin, greatestOf(to, width));
}

Term toInteger(Module& module, Term x, Type type, Kind to, const mangle::Suffix& suffix) {
  constexpr std::array kRoundings{GLSLstd450RoundEven, GLSLstd450Trunc, GLSLstd450Ceil, GLSLstd450Floor};
  if (suffix.rounding) x = x.apply(kRoundings.at(static_cast<std::size_t>(*suffix.rounding)));
  Term result = x.converted(conversionOpcode(Kind::Float, to, false), type);
  if (!suffix.saturates) return result;
  const double bound = boundOf(to, type.width());
  result = (x >= bound).choose(result.like(greatestOf(to, type.width())), result);
  result = (x < (to == Kind::Signed ? -bound : 0.0)).choose(result.like(leastOf(to, type.width())), result);
  return Term(module, spirv::shaderTest(module, spv::Op::OpIsNan, x.value(), {})).choose(result.like(0), result);
}

/// Converts the nearest float back, and takes its neighbour if it lies on the wrong side.
Term directed(const Term& x, const Term& nearest, Kind from, Rounding rounding) {
  const Term back = nearest.converted(conversionOpcode(Kind::Float, from, false), x.type());
  Term isAbove = from == Kind::Signed ? x.test(spv::Op::OpSLessThan, back) : x < back;
  Term isBelow = from == Kind::Signed ? back.test(spv::Op::OpSLessThan, x) : back < x;
  if (from != Kind::Float) {
    isAbove = isAbove.orElse(nearest >= boundOf(from, x.width()));
    isBelow = isBelow.both(nearest < boundOf(from, x.width()));
  }
  const Term bits = nearest.bits();
  const Term isNegative = nearest.isNegative();
  const Term up = isBelow.choose(isNegative.choose(bits - 1, bits + 1), bits);
  const Term down = isAbove.choose(isNegative.choose(bits + 1, bits - 1), bits);
  if (rounding == Rounding::TowardZero) return isNegative.choose(up, down).as(nearest.type());
  return (rounding == Rounding::TowardPositive ? up : down).as(nearest.type());
}

}  // namespace

Value convertInShader(Module& module, Value value, Type type, Kind from, Kind to, const mangle::Suffix& suffix) {
  const Term x(module, value);
  if (to != Kind::Float && from == Kind::Float) return toInteger(module, x, type, to, suffix).value();
  if (to != Kind::Float)
    return (suffix.saturates ? clamped(x, from, to, type.width()) : x)
        .resized(type.width(), from == Kind::Signed)
        .value();
  const Term nearest = x.converted(conversionOpcode(from, to, false), type);
  const Rounding rounding = suffix.rounding.value_or(Rounding::NearestEven);
  const bool isExact = x.width() < type.width() || value.type == type;
  return (isExact || rounding == Rounding::NearestEven ? nearest : directed(x, nearest, from, rounding)).value();
}

}  // namespace ocl2spv::builtins::conversion
