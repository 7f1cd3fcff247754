// OpenCL C 6.15.2.
#pragma once

#include <array>

#include "builtins/arithmetic/extended.h"
#include "builtins/arithmetic/shapes.h"
#include "builtins/row.h"

namespace ocl2spv::builtins::math {

using enum OpenCLLIB::Entrypoints;

inline constexpr Pattern kInts = kT.of(kInt);

inline constexpr auto kWithBound = std::to_array<Overload>({
    kBinary<kFloats>,
    {.scalars = kFloats, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT.scalar()}},
});
inline constexpr Overload kWithInteger{.scalars = kFloats, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kInts}};
inline constexpr auto kWithExponent = std::to_array<Overload>({
    kWithInteger,
    {.scalars = kFloats, .lanes = kAnyLanes, .result = kT, .parameters = {kT, number(kInt)}},
});
inline constexpr Overload kToInteger{.scalars = kFloats, .lanes = kAnyLanes, .result = kInts, .parameters = {kT}};
inline constexpr Overload kFromPayload{
    .scalars = kFloats, .lanes = kAnyLanes, .result = kT, .parameters = {kT.asUnsigned()}};
inline constexpr Overload kWithOutput{
    .scalars = kFloats, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT.pointer(kWritable)}};
inline constexpr Overload kWithIntegerOutput{
    .scalars = kFloats, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kInts.pointer(kWritable)}};
inline constexpr Overload kWithQuotient{
    .scalars = kFloats, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT, kInts.pointer(kWritable)}};

inline constexpr auto kRows = std::to_array<Row>({
    {.name = "acos", .overloads = kUnary<kFloats>, .generator = with<extended, Acos>},
    {.name = "acosh", .overloads = kUnary<kFloats>, .generator = with<extended, Acosh>},
    {.name = "acospi", .overloads = kUnary<kFloats>, .generator = with<extended, Acospi>},
    {.name = "asin", .overloads = kUnary<kFloats>, .generator = with<extended, Asin>},
    {.name = "asinh", .overloads = kUnary<kFloats>, .generator = with<extended, Asinh>},
    {.name = "asinpi", .overloads = kUnary<kFloats>, .generator = with<extended, Asinpi>},
    {.name = "atan", .overloads = kUnary<kFloats>, .generator = with<extended, Atan>},
    {.name = "atan2", .overloads = kBinary<kFloats>, .generator = with<extended, Atan2>},
    {.name = "atan2pi", .overloads = kBinary<kFloats>, .generator = with<extended, Atan2pi>},
    {.name = "atanh", .overloads = kUnary<kFloats>, .generator = with<extended, Atanh>},
    {.name = "atanpi", .overloads = kUnary<kFloats>, .generator = with<extended, Atanpi>},
    {.name = "cbrt", .overloads = kUnary<kFloats>, .generator = with<extended, Cbrt>},
    {.name = "ceil", .overloads = kUnary<kFloats>, .generator = with<extended, Ceil>},
    {.name = "copysign", .overloads = kBinary<kFloats>, .generator = with<extended, Copysign>},
    {.name = "cos", .overloads = kUnary<kFloats>, .generator = with<extended, Cos>},
    {.name = "cosh", .overloads = kUnary<kFloats>, .generator = with<extended, Cosh>},
    {.name = "cospi", .overloads = kUnary<kFloats>, .generator = with<extended, Cospi>},
    {.name = "erf", .overloads = kUnary<kFloats>, .generator = with<extended, Erf>},
    {.name = "erfc", .overloads = kUnary<kFloats>, .generator = with<extended, Erfc>},
    {.name = "exp", .overloads = kUnary<kFloats>, .generator = with<extended, Exp>},
    {.name = "exp10", .overloads = kUnary<kFloats>, .generator = with<extended, Exp10>},
    {.name = "exp2", .overloads = kUnary<kFloats>, .generator = with<extended, Exp2>},
    {.name = "expm1", .overloads = kUnary<kFloats>, .generator = with<extended, Expm1>},
    {.name = "fabs", .overloads = kUnary<kFloats>, .generator = with<extended, Fabs>},
    {.name = "fdim", .overloads = kBinary<kFloats>, .generator = with<extended, Fdim>},
    {.name = "floor", .overloads = kUnary<kFloats>, .generator = with<extended, Floor>},
    {.name = "fma", .overloads = kTernary<kFloats>, .generator = with<extended, Fma>},
    {.name = "fmax", .overloads = kWithBound, .generator = with<extended, Fmax>},
    {.name = "fmin", .overloads = kWithBound, .generator = with<extended, Fmin>},
    {.name = "fmod", .overloads = kBinary<kFloats>, .generator = with<extended, Fmod>},
    {.name = "fract", .overloads = kWithOutput, .generator = with<extendedWithOutput, Fract>},
    {.name = "frexp", .overloads = kWithIntegerOutput, .generator = with<extendedWithIntegerOutput, Frexp>},
    {.name = "hypot", .overloads = kBinary<kFloats>, .generator = with<extended, Hypot>},
    {.name = "ilogb", .overloads = kToInteger, .generator = with<extended, Ilogb>},
    {.name = "ldexp", .overloads = kWithExponent, .generator = with<extended, Ldexp>},
    {.name = "lgamma", .overloads = kUnary<kFloats>, .generator = with<extended, Lgamma>},
    {.name = "lgamma_r", .overloads = kWithIntegerOutput, .generator = with<extendedWithIntegerOutput, Lgamma_r>},
    {.name = "log", .overloads = kUnary<kFloats>, .generator = with<extended, Log>},
    {.name = "log10", .overloads = kUnary<kFloats>, .generator = with<extended, Log10>},
    {.name = "log1p", .overloads = kUnary<kFloats>, .generator = with<extended, Log1p>},
    {.name = "log2", .overloads = kUnary<kFloats>, .generator = with<extended, Log2>},
    {.name = "logb", .overloads = kUnary<kFloats>, .generator = with<extended, Logb>},
    {.name = "mad", .overloads = kTernary<kFloats>, .generator = with<extended, Mad>},
    {.name = "maxmag", .overloads = kBinary<kFloats>, .generator = with<extended, Maxmag>},
    {.name = "minmag", .overloads = kBinary<kFloats>, .generator = with<extended, Minmag>},
    {.name = "modf", .overloads = kWithOutput, .generator = with<extendedWithOutput, Modf>},
    {.name = "nan", .overloads = kFromPayload, .generator = with<extended, Nan>},
    {.name = "nextafter", .overloads = kBinary<kFloats>, .generator = with<extended, Nextafter>},
    {.name = "pow", .overloads = kBinary<kFloats>, .generator = with<extended, Pow>},
    {.name = "pown", .overloads = kWithInteger, .generator = with<extended, Pown>},
    {.name = "powr", .overloads = kBinary<kFloats>, .generator = with<extended, Powr>},
    {.name = "remainder", .overloads = kBinary<kFloats>, .generator = with<extended, Remainder>},
    {.name = "remquo", .overloads = kWithQuotient, .generator = with<extendedWithIntegerOutput, Remquo>},
    {.name = "rint", .overloads = kUnary<kFloats>, .generator = with<extended, Rint>},
    {.name = "rootn", .overloads = kWithInteger, .generator = with<extended, Rootn>},
    {.name = "round", .overloads = kUnary<kFloats>, .generator = with<extended, Round>},
    {.name = "rsqrt", .overloads = kUnary<kFloats>, .generator = with<extended, Rsqrt>},
    {.name = "sin", .overloads = kUnary<kFloats>, .generator = with<extended, Sin>},
    {.name = "sincos", .overloads = kWithOutput, .generator = with<extendedWithOutput, Sincos>},
    {.name = "sinh", .overloads = kUnary<kFloats>, .generator = with<extended, Sinh>},
    {.name = "sinpi", .overloads = kUnary<kFloats>, .generator = with<extended, Sinpi>},
    {.name = "sqrt", .overloads = kUnary<kFloats>, .generator = with<extended, Sqrt>},
    {.name = "tan", .overloads = kUnary<kFloats>, .generator = with<extended, Tan>},
    {.name = "tanh", .overloads = kUnary<kFloats>, .generator = with<extended, Tanh>},
    {.name = "tanpi", .overloads = kUnary<kFloats>, .generator = with<extended, Tanpi>},
    {.name = "tgamma", .overloads = kUnary<kFloats>, .generator = with<extended, Tgamma>},
    {.name = "trunc", .overloads = kUnary<kFloats>, .generator = with<extended, Trunc>},
});

inline constexpr auto kFastRows = std::to_array<Row>({
    {.name = "half_cos", .overloads = kUnary<kFloat>, .generator = with<extended, Half_cos>},
    {.name = "half_divide", .overloads = kBinary<kFloat>, .generator = with<extended, Half_divide>},
    {.name = "half_exp", .overloads = kUnary<kFloat>, .generator = with<extended, Half_exp>},
    {.name = "half_exp2", .overloads = kUnary<kFloat>, .generator = with<extended, Half_exp2>},
    {.name = "half_exp10", .overloads = kUnary<kFloat>, .generator = with<extended, Half_exp10>},
    {.name = "half_log", .overloads = kUnary<kFloat>, .generator = with<extended, Half_log>},
    {.name = "half_log2", .overloads = kUnary<kFloat>, .generator = with<extended, Half_log2>},
    {.name = "half_log10", .overloads = kUnary<kFloat>, .generator = with<extended, Half_log10>},
    {.name = "half_powr", .overloads = kBinary<kFloat>, .generator = with<extended, Half_powr>},
    {.name = "half_recip", .overloads = kUnary<kFloat>, .generator = with<extended, Half_recip>},
    {.name = "half_rsqrt", .overloads = kUnary<kFloat>, .generator = with<extended, Half_rsqrt>},
    {.name = "half_sin", .overloads = kUnary<kFloat>, .generator = with<extended, Half_sin>},
    {.name = "half_sqrt", .overloads = kUnary<kFloat>, .generator = with<extended, Half_sqrt>},
    {.name = "half_tan", .overloads = kUnary<kFloat>, .generator = with<extended, Half_tan>},
    {.name = "native_cos", .overloads = kUnary<kFloat>, .generator = with<extended, Native_cos>},
    {.name = "native_divide", .overloads = kBinary<kFloat>, .generator = with<extended, Native_divide>},
    {.name = "native_exp", .overloads = kUnary<kFloat>, .generator = with<extended, Native_exp>},
    {.name = "native_exp2", .overloads = kUnary<kFloat>, .generator = with<extended, Native_exp2>},
    {.name = "native_exp10", .overloads = kUnary<kFloat>, .generator = with<extended, Native_exp10>},
    {.name = "native_log", .overloads = kUnary<kFloat>, .generator = with<extended, Native_log>},
    {.name = "native_log2", .overloads = kUnary<kFloat>, .generator = with<extended, Native_log2>},
    {.name = "native_log10", .overloads = kUnary<kFloat>, .generator = with<extended, Native_log10>},
    {.name = "native_powr", .overloads = kBinary<kFloat>, .generator = with<extended, Native_powr>},
    {.name = "native_recip", .overloads = kUnary<kFloat>, .generator = with<extended, Native_recip>},
    {.name = "native_rsqrt", .overloads = kUnary<kFloat>, .generator = with<extended, Native_rsqrt>},
    {.name = "native_sin", .overloads = kUnary<kFloat>, .generator = with<extended, Native_sin>},
    {.name = "native_sqrt", .overloads = kUnary<kFloat>, .generator = with<extended, Native_sqrt>},
    {.name = "native_tan", .overloads = kUnary<kFloat>, .generator = with<extended, Native_tan>},
});

}  // namespace ocl2spv::builtins::math
