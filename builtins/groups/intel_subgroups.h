// cl_intel_subgroups with its char, short and long forms: shuffles and block I/O. Its reductions and scans are in
// group_arithmetic.h.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/groups/groups.h"
#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::intel_subgroups {

/// intel_sub_group_block_<read or write>[_<type>][<lanes>]
void parseBlock(std::string_view rest, const RowVisitor& visit);
std::vector<std::string> listBlocks();

using enum spv::Op;
using enum Group;
using groups::kIndex;

inline constexpr target::Feature kFeature = "cl_intel_subgroups";
inline constexpr target::Feature kCharFeature = "cl_intel_subgroups_char";
inline constexpr target::Feature kShortFeature = "cl_intel_subgroups_short";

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

inline constexpr Pattern kCoordinate = number(kInt, 2);

/// The first parameter is a buffer, in local memory only with a further extension.
constexpr std::array<Overload, 2> inBuffers(Overload overload) {
  std::array both{overload, overload};
  both[0].parameters[0] = kT.scalar().pointer(kGlobal | kGeneric);
  both[1].parameters[0] = kT.scalar().pointer(kLocal);
  both[1].feature = "cl_intel_subgroup_local_block_io";
  return both;
}

inline constexpr Overload kSpirvShuffle{
    .scalars = kNumbers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kIndex}};
inline constexpr Overload kSpirvShuffleTwo{
    .scalars = kNumbers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kT, kIndex}};
inline constexpr auto kRead = inBuffers({.scalars = kIntegers, .lanes = kAnyLanes, .result = kT});
inline constexpr auto kWrite = inBuffers({.scalars = kIntegers, .lanes = kAnyLanes, .parameters = {Pattern{}, kT}});
inline constexpr Overload kImageRead{
    .scalars = kIntegers, .lanes = kAnyLanes, .result = kT, .parameters = {kImage, kCoordinate}};
inline constexpr Overload kImageWrite{
    .scalars = kIntegers, .lanes = kAnyLanes, .parameters = {kImage, kCoordinate, kT}};

inline constexpr auto kRows = std::to_array<Row>({
    {"intel_sub_group_broadcast", kBroadcast, Collective{Sub, OpGroupBroadcast}},
    {"intel_sub_group_shuffle", kShuffle, Instruction{OpSubgroupShuffleINTEL}},
    {"intel_sub_group_shuffle_xor", kShuffle, Instruction{OpSubgroupShuffleXorINTEL}},
    {"intel_sub_group_shuffle_down", kShuffleTwo, Instruction{OpSubgroupShuffleDownINTEL}},
    {"intel_sub_group_shuffle_up", kShuffleTwo, Instruction{OpSubgroupShuffleUpINTEL}},
    {"__spirv_SubgroupShuffleINTEL", kSpirvShuffle, Instruction{OpSubgroupShuffleINTEL}},
    {"__spirv_SubgroupShuffleXorINTEL", kSpirvShuffle, Instruction{OpSubgroupShuffleXorINTEL}},
    {"__spirv_SubgroupShuffleDownINTEL", kSpirvShuffleTwo, Instruction{OpSubgroupShuffleDownINTEL}},
    {"__spirv_SubgroupShuffleUpINTEL", kSpirvShuffleTwo, Instruction{OpSubgroupShuffleUpINTEL}},
    {"__spirv_SubgroupBlockReadINTEL", kRead, Instruction{OpSubgroupBlockReadINTEL, Pointee::Lane}},
    {"__spirv_SubgroupBlockWriteINTEL", kWrite, Instruction{OpSubgroupBlockWriteINTEL, Pointee::Lane}},
    {"__spirv_SubgroupImageBlockReadINTEL", kImageRead, Instruction{OpSubgroupImageBlockReadINTEL}},
    {"__spirv_SubgroupImageBlockWriteINTEL", kImageWrite, Instruction{OpSubgroupImageBlockWriteINTEL}},
});

inline constexpr std::array kRules{Rule{.prefix = "intel_sub_group_block_", .parse = parseBlock, .list = listBlocks}};

}  // namespace ocl2spv::builtins::intel_subgroups
