// Reductions and scans. Their names are a product: <group>_<reduce or scan>_<operator>.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/row.h"
#include "builtins/sync/groups.h"

namespace ocl2spv::builtins::groups {

enum class Arithmetic : std::uint8_t { WorkGroup, SubGroup, NonUniform, Clustered, Intel };

std::optional<Recipe> parseArithmetic(Arithmetic kind, std::string_view rest);
std::vector<std::string> listArithmetic(Arithmetic kind);

inline constexpr auto kArithmeticPrefixes = std::to_array<std::string_view>(
    {"work_group_", "sub_group_", "sub_group_non_uniform_", "sub_group_clustered_", "intel_sub_group_"});

template <Arithmetic kind>
inline constexpr Rule kArithmeticRule{.prefix = kArithmeticPrefixes[static_cast<unsigned>(kind)],
                                      .parse = [](std::string_view rest) { return parseArithmetic(kind, rest); },
                                      .list = [] { return listArithmetic(kind); }};

inline constexpr std::array kArithmeticRules{
    kArithmeticRule<Arithmetic::WorkGroup>, kArithmeticRule<Arithmetic::SubGroup>,
    kArithmeticRule<Arithmetic::NonUniform>, kArithmeticRule<Arithmetic::Clustered>,
    kArithmeticRule<Arithmetic::Intel>};

/// (scope, operation, value), and for the non-uniform instructions an optional cluster size.
template <Scalars scalars>
inline constexpr Overload kUniform{
    .scalars = scalars, .lanes = kAnyLanes, .result = kT, .parameters = {kOption, kOption, kT}};
template <Scalars scalars>
inline constexpr Overload kNonUniform{.scalars = scalars,
                                      .lanes = kAnyLanes,
                                      .result = kT,
                                      .parameters = {kOption, kOption, kT, kAnyIndex},
                                      .optional = 1};

inline constexpr auto kSpirvArithmeticRows = std::to_array<Row>({
    {.name = "__spirv_GroupIAdd", .overloads = kUniform<kIntegers>, .generator = kCollective<Argument, OpGroupIAdd>},
    {.name = "__spirv_GroupFAdd", .overloads = kUniform<kFloats>, .generator = kCollective<Argument, OpGroupFAdd>},
    {.name = "__spirv_GroupSMin", .overloads = kUniform<kIntegers>, .generator = kCollective<Argument, OpGroupSMin>},
    {.name = "__spirv_GroupUMin", .overloads = kUniform<kIntegers>, .generator = kCollective<Argument, OpGroupUMin>},
    {.name = "__spirv_GroupFMin", .overloads = kUniform<kFloats>, .generator = kCollective<Argument, OpGroupFMin>},
    {.name = "__spirv_GroupSMax", .overloads = kUniform<kIntegers>, .generator = kCollective<Argument, OpGroupSMax>},
    {.name = "__spirv_GroupUMax", .overloads = kUniform<kIntegers>, .generator = kCollective<Argument, OpGroupUMax>},
    {.name = "__spirv_GroupFMax", .overloads = kUniform<kFloats>, .generator = kCollective<Argument, OpGroupFMax>},
    {.name = "__spirv_GroupIMulKHR",
     .overloads = kUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupIMulKHR>},
    {.name = "__spirv_GroupFMulKHR",
     .overloads = kUniform<kFloats>,
     .generator = kCollective<Argument, OpGroupFMulKHR>},
    {.name = "__spirv_GroupBitwiseAndKHR",
     .overloads = kUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupBitwiseAndKHR>},
    {.name = "__spirv_GroupBitwiseOrKHR",
     .overloads = kUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupBitwiseOrKHR>},
    {.name = "__spirv_GroupBitwiseXorKHR",
     .overloads = kUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupBitwiseXorKHR>},
    {.name = "__spirv_GroupLogicalAndKHR",
     .overloads = kUniform<kBool>,
     .generator = kCollective<Argument, OpGroupLogicalAndKHR>},
    {.name = "__spirv_GroupLogicalOrKHR",
     .overloads = kUniform<kBool>,
     .generator = kCollective<Argument, OpGroupLogicalOrKHR>},
    {.name = "__spirv_GroupLogicalXorKHR",
     .overloads = kUniform<kBool>,
     .generator = kCollective<Argument, OpGroupLogicalXorKHR>},
    {.name = "__spirv_GroupNonUniformIAdd",
     .overloads = kNonUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupNonUniformIAdd>},
    {.name = "__spirv_GroupNonUniformFAdd",
     .overloads = kNonUniform<kFloats>,
     .generator = kCollective<Argument, OpGroupNonUniformFAdd>},
    {.name = "__spirv_GroupNonUniformSMin",
     .overloads = kNonUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupNonUniformSMin>},
    {.name = "__spirv_GroupNonUniformUMin",
     .overloads = kNonUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupNonUniformUMin>},
    {.name = "__spirv_GroupNonUniformFMin",
     .overloads = kNonUniform<kFloats>,
     .generator = kCollective<Argument, OpGroupNonUniformFMin>},
    {.name = "__spirv_GroupNonUniformSMax",
     .overloads = kNonUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupNonUniformSMax>},
    {.name = "__spirv_GroupNonUniformUMax",
     .overloads = kNonUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupNonUniformUMax>},
    {.name = "__spirv_GroupNonUniformFMax",
     .overloads = kNonUniform<kFloats>,
     .generator = kCollective<Argument, OpGroupNonUniformFMax>},
    {.name = "__spirv_GroupNonUniformIMul",
     .overloads = kNonUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupNonUniformIMul>},
    {.name = "__spirv_GroupNonUniformFMul",
     .overloads = kNonUniform<kFloats>,
     .generator = kCollective<Argument, OpGroupNonUniformFMul>},
    {.name = "__spirv_GroupNonUniformBitwiseAnd",
     .overloads = kNonUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupNonUniformBitwiseAnd>},
    {.name = "__spirv_GroupNonUniformBitwiseOr",
     .overloads = kNonUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupNonUniformBitwiseOr>},
    {.name = "__spirv_GroupNonUniformBitwiseXor",
     .overloads = kNonUniform<kIntegers>,
     .generator = kCollective<Argument, OpGroupNonUniformBitwiseXor>},
    {.name = "__spirv_GroupNonUniformLogicalAnd",
     .overloads = kNonUniform<kBool>,
     .generator = kCollective<Argument, OpGroupNonUniformLogicalAnd>},
    {.name = "__spirv_GroupNonUniformLogicalOr",
     .overloads = kNonUniform<kBool>,
     .generator = kCollective<Argument, OpGroupNonUniformLogicalOr>},
    {.name = "__spirv_GroupNonUniformLogicalXor",
     .overloads = kNonUniform<kBool>,
     .generator = kCollective<Argument, OpGroupNonUniformLogicalXor>},
});

}  // namespace ocl2spv::builtins::groups
