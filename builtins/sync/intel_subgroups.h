// cl_intel_subgroups with its char, short and long forms: shuffles and block I/O. Its reductions and scans are in
// group_arithmetic.h.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/arguments.h"
#include "builtins/row.h"
#include "builtins/sync/groups.h"

namespace ocl2spv::builtins::intel_subgroups {

/// (pointer) or (image, coordinate)
spirv::Value blockRead(Call& call);
/// (pointer, data) or (image, coordinate, data)
spirv::Value blockWrite(Call& call);

/// intel_sub_group_block_<read or write>[_<type>][<lanes>]
std::optional<Recipe> parseBlock(std::string_view rest);
std::vector<std::string> listBlocks();

using enum spv::Op;
using groups::kIndex;

inline constexpr std::string_view kFeature = "cl_intel_subgroups";
inline constexpr std::string_view kCharFeature = "cl_intel_subgroups_char";
inline constexpr std::string_view kShortFeature = "cl_intel_subgroups_short";

/// The overloads for each type that an extension admits.
constexpr std::array<Overload, 4> shuffleTypes(const decltype(Overload::parameters)& parameters) {
  const auto over = [&](Scalars scalars, Lanes lanes, target::Feature feature) {
    return Overload{.scalars = scalars, .lanes = lanes, .result = kT, .parameters = parameters, .feature = feature};
  };
  return {over(kChar | kUChar, kAnyLanes, kCharFeature), over(kShort | kUShort, kAnyLanes, kShortFeature),
          over(kInt | kUInt | kFloat, kAnyLanes, kFeature), over(kLong | kULong | kHalf | kDouble, kScalar, kFeature)};
}

inline constexpr auto kShuffle = shuffleTypes({kT, kIndex});
inline constexpr auto kShuffleTwo = shuffleTypes({kT, kT, kIndex});
inline constexpr std::array kBroadcast{kShuffle[0], kShuffle[1]};

inline constexpr Pattern kImage = object(OpTypeImage);
inline constexpr Pattern kCoordinate = number(kInt, 2);
inline constexpr Pattern kBuffer = kT.scalar().pointer(kGlobal | kLocal | kGeneric);

inline constexpr Overload kSpirvShuffle{
    .scalars = kNumbers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kIndex}};
inline constexpr Overload kSpirvShuffleTwo{
    .scalars = kNumbers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT, kIndex}};
inline constexpr Overload kRead{.scalars = kIntegers, .lanes = kAnyLanes, .result = kT, .parameters = {kBuffer}};
inline constexpr Overload kWrite{.scalars = kIntegers, .lanes = kAnyLanes, .parameters = {kBuffer, kT}};
inline constexpr Overload kImageRead{
    .scalars = kIntegers, .lanes = kAnyLanes, .result = kT, .parameters = {kImage, kCoordinate}};
inline constexpr Overload kImageWrite{
    .scalars = kIntegers, .lanes = kAnyLanes, .parameters = {kImage, kCoordinate, kT}};

inline constexpr auto kRows = std::to_array<Row>({
    {.name = "intel_sub_group_broadcast",
     .overloads = kBroadcast,
     .generator = groups::kCollective<groups::Sub, OpGroupBroadcast>},
    {.name = "intel_sub_group_shuffle", .overloads = kShuffle, .generator = with<instruction, OpSubgroupShuffleINTEL>},
    {.name = "intel_sub_group_shuffle_xor",
     .overloads = kShuffle,
     .generator = with<instruction, OpSubgroupShuffleXorINTEL>},
    {.name = "intel_sub_group_shuffle_down",
     .overloads = kShuffleTwo,
     .generator = with<instruction, OpSubgroupShuffleDownINTEL>},
    {.name = "intel_sub_group_shuffle_up",
     .overloads = kShuffleTwo,
     .generator = with<instruction, OpSubgroupShuffleUpINTEL>},
    {.name = "__spirv_SubgroupShuffleINTEL",
     .overloads = kSpirvShuffle,
     .generator = with<instruction, OpSubgroupShuffleINTEL>},
    {.name = "__spirv_SubgroupShuffleXorINTEL",
     .overloads = kSpirvShuffle,
     .generator = with<instruction, OpSubgroupShuffleXorINTEL>},
    {.name = "__spirv_SubgroupShuffleDownINTEL",
     .overloads = kSpirvShuffleTwo,
     .generator = with<instruction, OpSubgroupShuffleDownINTEL>},
    {.name = "__spirv_SubgroupShuffleUpINTEL",
     .overloads = kSpirvShuffleTwo,
     .generator = with<instruction, OpSubgroupShuffleUpINTEL>},
    {.name = "__spirv_SubgroupBlockReadINTEL", .overloads = kRead, .generator = blockRead},
    {.name = "__spirv_SubgroupBlockWriteINTEL", .overloads = kWrite, .generator = blockWrite},
    {.name = "__spirv_SubgroupImageBlockReadINTEL", .overloads = kImageRead, .generator = blockRead},
    {.name = "__spirv_SubgroupImageBlockWriteINTEL", .overloads = kImageWrite, .generator = blockWrite},
});

inline constexpr std::array kRules{Rule{.prefix = "intel_sub_group_block_", .parse = parseBlock, .list = listBlocks}};

}  // namespace ocl2spv::builtins::intel_subgroups
