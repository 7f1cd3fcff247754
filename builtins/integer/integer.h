// OpenCL C 6.15.3. Its clamp, max and min stand with the common functions.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::integer {

using enum OpenCLLIB::Entrypoints;

template <Scalars scalars>
inline constexpr Overload kHalves{
    .scalars = scalars, .lanes = kAnyLanes, .result = kT.doubled(), .parameters = {kT, kT.asUnsigned()}};

inline constexpr auto kRows = std::to_array<Row>({
    {"abs", kUnary<kSigned>, Extended{SAbs}},
    {"abs", kUnary<kUnsigned>, Extended{UAbs}},
    {"abs_diff", kBinary<kSigned>, Extended{SAbs_diff}},
    {"abs_diff", kBinary<kUnsigned>, Extended{UAbs_diff}},
    {"add_sat", kBinary<kSigned>, Extended{SAdd_sat}},
    {"add_sat", kBinary<kUnsigned>, Extended{UAdd_sat}},
    {"clz", kUnary<kIntegers>, Extended{Clz}},
    {"ctz", kUnary<kIntegers>, Extended{Ctz}},
    {"hadd", kBinary<kSigned>, Extended{SHadd}},
    {"hadd", kBinary<kUnsigned>, Extended{UHadd}},
    {"mad_hi", kTernary<kSigned>, Extended{SMad_hi}},
    {"mad_hi", kTernary<kUnsigned>, Extended{UMad_hi}},
    {"mad_sat", kTernary<kSigned>, Extended{SMad_sat}},
    {"mad_sat", kTernary<kUnsigned>, Extended{UMad_sat}},
    {"mad24", kTernary<kInt>, Extended{SMad24}},
    {"mad24", kTernary<kUInt>, Extended{UMad24}},
    {"mul_hi", kBinary<kSigned>, Extended{SMul_hi}},
    {"mul_hi", kBinary<kUnsigned>, Extended{UMul_hi}},
    {"mul24", kBinary<kInt>, Extended{SMul24}},
    {"mul24", kBinary<kUInt>, Extended{UMul24}},
    {"popcount", kUnary<kIntegers>, Extended{Popcount}},
    {"rhadd", kBinary<kSigned>, Extended{SRhadd}},
    {"rhadd", kBinary<kUnsigned>, Extended{URhadd}},
    {"rotate", kBinary<kIntegers>, Extended{Rotate}},
    {"sub_sat", kBinary<kSigned>, Extended{SSub_sat}},
    {"sub_sat", kBinary<kUnsigned>, Extended{USub_sat}},
    {"upsample", kHalves<kSigned>, Extended{S_Upsample}},
    {"upsample", kHalves<kUnsigned>, Extended{U_Upsample}},
});

}  // namespace ocl2spv::builtins::integer
