// OpenCL C 6.15.3. Its clamp, max and min stand with the common functions.
#pragma once

#include <array>

#include "builtins/arithmetic/extended.h"
#include "builtins/arithmetic/shapes.h"
#include "builtins/row.h"

namespace ocl2spv::builtins::integer {

using enum OpenCLLIB::Entrypoints;

template <Scalars scalars>
inline constexpr Overload kHalves{
    .scalars = scalars, .lanes = kAnyLanes, .result = kT.doubled(), .parameters = {kT, kT.asUnsigned()}};

inline constexpr auto kRows = std::to_array<Row>({
    {.name = "abs", .overloads = kUnary<kSigned>, .generator = with<extended, SAbs>},
    {.name = "abs", .overloads = kUnary<kUnsigned>, .generator = with<extended, UAbs>},
    {.name = "abs_diff", .overloads = kBinary<kSigned>, .generator = with<extended, SAbs_diff>},
    {.name = "abs_diff", .overloads = kBinary<kUnsigned>, .generator = with<extended, UAbs_diff>},
    {.name = "add_sat", .overloads = kBinary<kSigned>, .generator = with<extended, SAdd_sat>},
    {.name = "add_sat", .overloads = kBinary<kUnsigned>, .generator = with<extended, UAdd_sat>},
    {.name = "clz", .overloads = kUnary<kIntegers>, .generator = with<extended, Clz>},
    {.name = "ctz", .overloads = kUnary<kIntegers>, .generator = with<extended, Ctz>},
    {.name = "hadd", .overloads = kBinary<kSigned>, .generator = with<extended, SHadd>},
    {.name = "hadd", .overloads = kBinary<kUnsigned>, .generator = with<extended, UHadd>},
    {.name = "mad_hi", .overloads = kTernary<kSigned>, .generator = with<extended, SMad_hi>},
    {.name = "mad_hi", .overloads = kTernary<kUnsigned>, .generator = with<extended, UMad_hi>},
    {.name = "mad_sat", .overloads = kTernary<kSigned>, .generator = with<extended, SMad_sat>},
    {.name = "mad_sat", .overloads = kTernary<kUnsigned>, .generator = with<extended, UMad_sat>},
    {.name = "mad24", .overloads = kTernary<kInt>, .generator = with<extended, SMad24>},
    {.name = "mad24", .overloads = kTernary<kUInt>, .generator = with<extended, UMad24>},
    {.name = "mul_hi", .overloads = kBinary<kSigned>, .generator = with<extended, SMul_hi>},
    {.name = "mul_hi", .overloads = kBinary<kUnsigned>, .generator = with<extended, UMul_hi>},
    {.name = "mul24", .overloads = kBinary<kInt>, .generator = with<extended, SMul24>},
    {.name = "mul24", .overloads = kBinary<kUInt>, .generator = with<extended, UMul24>},
    {.name = "popcount", .overloads = kUnary<kIntegers>, .generator = with<extended, Popcount>},
    {.name = "rhadd", .overloads = kBinary<kSigned>, .generator = with<extended, SRhadd>},
    {.name = "rhadd", .overloads = kBinary<kUnsigned>, .generator = with<extended, URhadd>},
    {.name = "rotate", .overloads = kBinary<kIntegers>, .generator = with<extended, Rotate>},
    {.name = "sub_sat", .overloads = kBinary<kSigned>, .generator = with<extended, SSub_sat>},
    {.name = "sub_sat", .overloads = kBinary<kUnsigned>, .generator = with<extended, USub_sat>},
    {.name = "upsample", .overloads = kHalves<kSigned>, .generator = with<extended, S_Upsample>},
    {.name = "upsample", .overloads = kHalves<kUnsigned>, .generator = with<extended, U_Upsample>},
});

}  // namespace ocl2spv::builtins::integer
