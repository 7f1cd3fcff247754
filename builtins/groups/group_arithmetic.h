// Reductions and scans. Their names are a product: <group>_<reduce or scan>_<operator>.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/groups/groups.h"
#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::groups {

enum class Arithmetic : std::uint8_t { WorkGroup, SubGroup, NonUniform, Clustered, Intel };

void parseArithmetic(Arithmetic kind, std::string_view rest, const RowVisitor& visit);
std::vector<std::string> listArithmetic(Arithmetic kind);

inline constexpr auto kArithmeticPrefixes = std::to_array<std::string_view>(
    {"work_group_", "sub_group_", "sub_group_non_uniform_", "sub_group_clustered_", "intel_sub_group_"});

template <Arithmetic kind>
inline constexpr Rule kArithmeticRule{.prefix = kArithmeticPrefixes[static_cast<unsigned>(kind)],
                                      .parse = [](auto rest, auto& visit) { parseArithmetic(kind, rest, visit); },
                                      .list = [] { return listArithmetic(kind); }};

inline constexpr std::array kArithmeticRules{
    kArithmeticRule<Arithmetic::WorkGroup>, kArithmeticRule<Arithmetic::SubGroup>,
    kArithmeticRule<Arithmetic::NonUniform>, kArithmeticRule<Arithmetic::Clustered>,
    kArithmeticRule<Arithmetic::Intel>};

/// (scope, operation, value), and for the non-uniform instructions an optional cluster size.
template <Scalars scalars>
inline constexpr Overload kUniform{
    .scalars = scalars, .lanes = kAnyLanes, .result = kT, .parameters = {kWord, kWord, kT}};
template <Scalars scalars>
inline constexpr Overload kNonUniform{
    .scalars = scalars, .lanes = kAnyLanes, .result = kT, .parameters = {kWord, kWord, kT, kAnyIndex}, .optional = 1};

inline constexpr auto kSpirvArithmeticRows = std::to_array<Row>({
    {"__spirv_GroupIAdd", kUniform<kIntegers>, Collective{Argument, OpGroupIAdd, kOperationArgument}},
    {"__spirv_GroupFAdd", kUniform<kFloats>, Collective{Argument, OpGroupFAdd, kOperationArgument}},
    {"__spirv_GroupSMin", kUniform<kIntegers>, Collective{Argument, OpGroupSMin, kOperationArgument}},
    {"__spirv_GroupUMin", kUniform<kIntegers>, Collective{Argument, OpGroupUMin, kOperationArgument}},
    {"__spirv_GroupFMin", kUniform<kFloats>, Collective{Argument, OpGroupFMin, kOperationArgument}},
    {"__spirv_GroupSMax", kUniform<kIntegers>, Collective{Argument, OpGroupSMax, kOperationArgument}},
    {"__spirv_GroupUMax", kUniform<kIntegers>, Collective{Argument, OpGroupUMax, kOperationArgument}},
    {"__spirv_GroupFMax", kUniform<kFloats>, Collective{Argument, OpGroupFMax, kOperationArgument}},
    {"__spirv_GroupIMulKHR", kUniform<kIntegers>, Collective{Argument, OpGroupIMulKHR, kOperationArgument}},
    {"__spirv_GroupFMulKHR", kUniform<kFloats>, Collective{Argument, OpGroupFMulKHR, kOperationArgument}},
    {"__spirv_GroupBitwiseAndKHR", kUniform<kIntegers>, Collective{Argument, OpGroupBitwiseAndKHR, kOperationArgument}},
    {"__spirv_GroupBitwiseOrKHR", kUniform<kIntegers>, Collective{Argument, OpGroupBitwiseOrKHR, kOperationArgument}},
    {"__spirv_GroupBitwiseXorKHR", kUniform<kIntegers>, Collective{Argument, OpGroupBitwiseXorKHR, kOperationArgument}},
    {"__spirv_GroupLogicalAndKHR", kUniform<kBool>, Collective{Argument, OpGroupLogicalAndKHR, kOperationArgument}},
    {"__spirv_GroupLogicalOrKHR", kUniform<kBool>, Collective{Argument, OpGroupLogicalOrKHR, kOperationArgument}},
    {"__spirv_GroupLogicalXorKHR", kUniform<kBool>, Collective{Argument, OpGroupLogicalXorKHR, kOperationArgument}},
    {"__spirv_GroupNonUniformIAdd", kNonUniform<kIntegers>,
     Collective{Argument, OpGroupNonUniformIAdd, kOperationArgument}},
    {"__spirv_GroupNonUniformFAdd", kNonUniform<kFloats>,
     Collective{Argument, OpGroupNonUniformFAdd, kOperationArgument}},
    {"__spirv_GroupNonUniformSMin", kNonUniform<kIntegers>,
     Collective{Argument, OpGroupNonUniformSMin, kOperationArgument}},
    {"__spirv_GroupNonUniformUMin", kNonUniform<kIntegers>,
     Collective{Argument, OpGroupNonUniformUMin, kOperationArgument}},
    {"__spirv_GroupNonUniformFMin", kNonUniform<kFloats>,
     Collective{Argument, OpGroupNonUniformFMin, kOperationArgument}},
    {"__spirv_GroupNonUniformSMax", kNonUniform<kIntegers>,
     Collective{Argument, OpGroupNonUniformSMax, kOperationArgument}},
    {"__spirv_GroupNonUniformUMax", kNonUniform<kIntegers>,
     Collective{Argument, OpGroupNonUniformUMax, kOperationArgument}},
    {"__spirv_GroupNonUniformFMax", kNonUniform<kFloats>,
     Collective{Argument, OpGroupNonUniformFMax, kOperationArgument}},
    {"__spirv_GroupNonUniformIMul", kNonUniform<kIntegers>,
     Collective{Argument, OpGroupNonUniformIMul, kOperationArgument}},
    {"__spirv_GroupNonUniformFMul", kNonUniform<kFloats>,
     Collective{Argument, OpGroupNonUniformFMul, kOperationArgument}},
    {"__spirv_GroupNonUniformBitwiseAnd", kNonUniform<kIntegers>,
     Collective{Argument, OpGroupNonUniformBitwiseAnd, kOperationArgument}},
    {"__spirv_GroupNonUniformBitwiseOr", kNonUniform<kIntegers>,
     Collective{Argument, OpGroupNonUniformBitwiseOr, kOperationArgument}},
    {"__spirv_GroupNonUniformBitwiseXor", kNonUniform<kIntegers>,
     Collective{Argument, OpGroupNonUniformBitwiseXor, kOperationArgument}},
    {"__spirv_GroupNonUniformLogicalAnd", kNonUniform<kBool>,
     Collective{Argument, OpGroupNonUniformLogicalAnd, kOperationArgument}},
    {"__spirv_GroupNonUniformLogicalOr", kNonUniform<kBool>,
     Collective{Argument, OpGroupNonUniformLogicalOr, kOperationArgument}},
    {"__spirv_GroupNonUniformLogicalXor", kNonUniform<kBool>,
     Collective{Argument, OpGroupNonUniformLogicalXor, kOperationArgument}},
});

}  // namespace ocl2spv::builtins::groups
