// OpenCL C 6.15.2.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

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
    {"acos", kUnary<kFloats>, Extended{Acos}},
    {"acosh", kUnary<kFloats>, Extended{Acosh}},
    {"acospi", kUnary<kFloats>, Extended{Acospi}},
    {"asin", kUnary<kFloats>, Extended{Asin}},
    {"asinh", kUnary<kFloats>, Extended{Asinh}},
    {"asinpi", kUnary<kFloats>, Extended{Asinpi}},
    {"atan", kUnary<kFloats>, Extended{Atan}},
    {"atan2", kBinary<kFloats>, Extended{Atan2}},
    {"atan2pi", kBinary<kFloats>, Extended{Atan2pi}},
    {"atanh", kUnary<kFloats>, Extended{Atanh}},
    {"atanpi", kUnary<kFloats>, Extended{Atanpi}},
    {"cbrt", kUnary<kFloats>, Extended{Cbrt}},
    {"ceil", kUnary<kFloats>, Extended{Ceil}},
    {"copysign", kBinary<kFloats>, Extended{Copysign}},
    {"cos", kUnary<kFloats>, Extended{Cos}},
    {"cosh", kUnary<kFloats>, Extended{Cosh}},
    {"cospi", kUnary<kFloats>, Extended{Cospi}},
    {"erf", kUnary<kFloats>, Extended{Erf}},
    {"erfc", kUnary<kFloats>, Extended{Erfc}},
    {"exp", kUnary<kFloats>, Extended{Exp}},
    {"exp10", kUnary<kFloats>, Extended{Exp10}},
    {"exp2", kUnary<kFloats>, Extended{Exp2}},
    {"expm1", kUnary<kFloats>, Extended{Expm1}},
    {"fabs", kUnary<kFloats>, Extended{Fabs}},
    {"fdim", kBinary<kFloats>, Extended{Fdim}},
    {"floor", kUnary<kFloats>, Extended{Floor}},
    {"fma", kTernary<kFloats>, Extended{Fma}},
    {"fmax", kWithBound, Extended{Fmax}},
    {"fmin", kWithBound, Extended{Fmin}},
    {"fmod", kBinary<kFloats>, Extended{Fmod}},
    {"fract", kWithOutput, Extended{Fract, Pointee::Result}},
    {"frexp", kWithIntegerOutput, Extended{Frexp, Pointee::Ints}},
    {"hypot", kBinary<kFloats>, Extended{Hypot}},
    {"ilogb", kToInteger, Extended{Ilogb}},
    {"ldexp", kWithExponent, Extended{Ldexp}},
    {"lgamma", kUnary<kFloats>, Extended{Lgamma}},
    {"lgamma_r", kWithIntegerOutput, Extended{Lgamma_r, Pointee::Ints}},
    {"log", kUnary<kFloats>, Extended{Log}},
    {"log10", kUnary<kFloats>, Extended{Log10}},
    {"log1p", kUnary<kFloats>, Extended{Log1p}},
    {"log2", kUnary<kFloats>, Extended{Log2}},
    {"logb", kUnary<kFloats>, Extended{Logb}},
    {"mad", kTernary<kFloats>, Extended{Mad}},
    {"maxmag", kBinary<kFloats>, Extended{Maxmag}},
    {"minmag", kBinary<kFloats>, Extended{Minmag}},
    {"modf", kWithOutput, Extended{Modf, Pointee::Result}},
    {"nan", kFromPayload, Extended{Nan}},
    {"nextafter", kBinary<kFloats>, Extended{Nextafter}},
    {"pow", kBinary<kFloats>, Extended{Pow}},
    {"pown", kWithInteger, Extended{Pown}},
    {"powr", kBinary<kFloats>, Extended{Powr}},
    {"remainder", kBinary<kFloats>, Extended{Remainder}},
    {"remquo", kWithQuotient, Extended{Remquo, Pointee::Ints}},
    {"rint", kUnary<kFloats>, Extended{Rint}},
    {"rootn", kWithInteger, Extended{Rootn}},
    {"round", kUnary<kFloats>, Extended{Round}},
    {"rsqrt", kUnary<kFloats>, Extended{Rsqrt}},
    {"sin", kUnary<kFloats>, Extended{Sin}},
    {"sincos", kWithOutput, Extended{Sincos, Pointee::Result}},
    {"sinh", kUnary<kFloats>, Extended{Sinh}},
    {"sinpi", kUnary<kFloats>, Extended{Sinpi}},
    {"sqrt", kUnary<kFloats>, Extended{Sqrt}},
    {"tan", kUnary<kFloats>, Extended{Tan}},
    {"tanh", kUnary<kFloats>, Extended{Tanh}},
    {"tanpi", kUnary<kFloats>, Extended{Tanpi}},
    {"tgamma", kUnary<kFloats>, Extended{Tgamma}},
    {"trunc", kUnary<kFloats>, Extended{Trunc}},
});

inline constexpr auto kFastRows = std::to_array<Row>({
    {"half_cos", kUnary<kFloat>, Extended{Half_cos}},
    {"half_divide", kBinary<kFloat>, Extended{Half_divide}},
    {"half_exp", kUnary<kFloat>, Extended{Half_exp}},
    {"half_exp2", kUnary<kFloat>, Extended{Half_exp2}},
    {"half_exp10", kUnary<kFloat>, Extended{Half_exp10}},
    {"half_log", kUnary<kFloat>, Extended{Half_log}},
    {"half_log2", kUnary<kFloat>, Extended{Half_log2}},
    {"half_log10", kUnary<kFloat>, Extended{Half_log10}},
    {"half_powr", kBinary<kFloat>, Extended{Half_powr}},
    {"half_recip", kUnary<kFloat>, Extended{Half_recip}},
    {"half_rsqrt", kUnary<kFloat>, Extended{Half_rsqrt}},
    {"half_sin", kUnary<kFloat>, Extended{Half_sin}},
    {"half_sqrt", kUnary<kFloat>, Extended{Half_sqrt}},
    {"half_tan", kUnary<kFloat>, Extended{Half_tan}},
    {"native_cos", kUnary<kFloat>, Extended{Native_cos}},
    {"native_divide", kBinary<kFloat>, Extended{Native_divide}},
    {"native_exp", kUnary<kFloat>, Extended{Native_exp}},
    {"native_exp2", kUnary<kFloat>, Extended{Native_exp2}},
    {"native_exp10", kUnary<kFloat>, Extended{Native_exp10}},
    {"native_log", kUnary<kFloat>, Extended{Native_log}},
    {"native_log2", kUnary<kFloat>, Extended{Native_log2}},
    {"native_log10", kUnary<kFloat>, Extended{Native_log10}},
    {"native_powr", kBinary<kFloat>, Extended{Native_powr}},
    {"native_recip", kUnary<kFloat>, Extended{Native_recip}},
    {"native_rsqrt", kUnary<kFloat>, Extended{Native_rsqrt}},
    {"native_sin", kUnary<kFloat>, Extended{Native_sin}},
    {"native_sqrt", kUnary<kFloat>, Extended{Native_sqrt}},
    {"native_tan", kUnary<kFloat>, Extended{Native_tan}},
});

}  // namespace ocl2spv::builtins::math
