// Functions of a work-group or sub-group, other than arithmetic: votes, broadcasts, ballots, shuffles and rotations.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "builtins/row.h"

namespace ocl2spv::builtins::groups {

enum class Group : std::uint8_t {
  Work,
  Sub,
  Argument,  ///< The first argument is the scope, as in every __spirv_ name.
};

/// The Execution operand. Throws MissingFeature for a sub-group if the target has none.
spirv::Value executionScope(Call& call, Group group);

inline constexpr auto kNoOperation = spv::GroupOperation::Max;

/// Writes an instruction whose operands are the scope, the operation if it takes one, and the other arguments.
/// OpenCL C passes and returns booleans as int, and these are converted. The scope being an Argument, the operation
/// is one too.
spirv::Value collective(Call& call, Group group, spv::Op opcode, spv::GroupOperation operation);

template <Group group, spv::Op opcode, spv::GroupOperation operation = kNoOperation>
inline constexpr Generator kCollective = with<collective, group, opcode, operation>;

/// (value, x[, y[, z]])
spirv::Value workGroupBroadcast(Call& call);
/// (value, index)
spirv::Value nonUniformBroadcast(Call& call, Group group);

using enum Group;
using enum spv::Op;

inline constexpr std::string_view kExtendedTypes = "cl_khr_subgroup_extended_types";
inline constexpr std::string_view kVote = "cl_khr_subgroup_non_uniform_vote";
inline constexpr std::string_view kBallot = "cl_khr_subgroup_ballot";
inline constexpr std::string_view kShuffle = "cl_khr_subgroup_shuffle";
inline constexpr std::string_view kRelative = "cl_khr_subgroup_shuffle_relative";
inline constexpr std::string_view kRotate = "cl_khr_subgroup_rotate";

inline constexpr Scalars kBasicTypes = kInt | kUInt | kLong | kULong | kFloats;
inline constexpr Pattern kIndex = number(kUInt);
inline constexpr Pattern kMask = number(kUInt, 4);

inline constexpr Overload kElect{.result = kT};
inline constexpr Overload kPredicate{.result = kT, .parameters = {kT}};
inline constexpr Overload kAllEqual{.scalars = kNumbers, .result = number(kInt), .parameters = {kT}};
inline constexpr Overload kFirst{.scalars = kNumbers, .result = kT, .parameters = {kT}};
inline constexpr Overload kScalarAt{.scalars = kNumbers, .result = kT, .parameters = {kT, kIndex}};
inline constexpr Overload kValueAt{.scalars = kNumbers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kIndex}};
inline constexpr std::array kSubGroupBroadcast{
    Overload{.scalars = kBasicTypes, .result = kT, .parameters = {kT, kIndex}},
    Overload{
        .scalars = kNumbers, .lanes = kAnyLanes, .result = kT, .parameters = {kT, kIndex}, .feature = kExtendedTypes}};
inline constexpr Overload kWorkGroupBroadcast{.scalars = kBasicTypes,
                                              .result = kT,
                                              .parameters = {kT, number(kSize), number(kSize), number(kSize)},
                                              .optional = 2};
inline constexpr Overload kMakeMask{.result = kMask, .parameters = {kT}};
inline constexpr Overload kReadMask{.result = kT, .parameters = {kMask}};
inline constexpr Overload kReadMaskAt{.result = kT, .parameters = {kMask, kIndex}};
inline constexpr Overload kRotation{.scalars = kNumbers, .result = kT, .parameters = {kT, number(kInt)}};
inline constexpr Overload kClusterRotation{.scalars = kNumbers, .result = kT, .parameters = {kT, number(kInt), kIndex}};

inline constexpr auto kRows = std::to_array<Row>({
    {.name = "work_group_all", .overloads = kPredicate, .generator = kCollective<Work, OpGroupAll>},
    {.name = "work_group_any", .overloads = kPredicate, .generator = kCollective<Work, OpGroupAny>},
    {.name = "work_group_broadcast", .overloads = kWorkGroupBroadcast, .generator = workGroupBroadcast},
    {.name = "sub_group_all", .overloads = kPredicate, .generator = kCollective<Sub, OpGroupAll>},
    {.name = "sub_group_any", .overloads = kPredicate, .generator = kCollective<Sub, OpGroupAny>},
    {.name = "sub_group_broadcast", .overloads = kSubGroupBroadcast, .generator = kCollective<Sub, OpGroupBroadcast>},
    {.name = "sub_group_elect",
     .overloads = kElect,
     .generator = kCollective<Sub, OpGroupNonUniformElect>,
     .feature = kVote},
    {.name = "sub_group_non_uniform_all",
     .overloads = kPredicate,
     .generator = kCollective<Sub, OpGroupNonUniformAll>,
     .feature = kVote},
    {.name = "sub_group_non_uniform_any",
     .overloads = kPredicate,
     .generator = kCollective<Sub, OpGroupNonUniformAny>,
     .feature = kVote},
    {.name = "sub_group_non_uniform_all_equal",
     .overloads = kAllEqual,
     .generator = kCollective<Sub, OpGroupNonUniformAllEqual>,
     .feature = kVote},
    {.name = "sub_group_non_uniform_broadcast",
     .overloads = kValueAt,
     .generator = with<nonUniformBroadcast, Sub>,
     .feature = kBallot},
    {.name = "sub_group_broadcast_first",
     .overloads = kFirst,
     .generator = kCollective<Sub, OpGroupNonUniformBroadcastFirst>,
     .feature = kBallot},
    {.name = "sub_group_ballot",
     .overloads = kMakeMask,
     .generator = kCollective<Sub, OpGroupNonUniformBallot>,
     .feature = kBallot},
    {.name = "sub_group_inverse_ballot",
     .overloads = kReadMask,
     .generator = kCollective<Sub, OpGroupNonUniformInverseBallot>,
     .feature = kBallot},
    {.name = "sub_group_ballot_bit_extract",
     .overloads = kReadMaskAt,
     .generator = kCollective<Sub, OpGroupNonUniformBallotBitExtract>,
     .feature = kBallot},
    {.name = "sub_group_ballot_bit_count",
     .overloads = kReadMask,
     .generator = kCollective<Sub, OpGroupNonUniformBallotBitCount, spv::GroupOperation::Reduce>,
     .feature = kBallot},
    {.name = "sub_group_ballot_inclusive_scan",
     .overloads = kReadMask,
     .generator = kCollective<Sub, OpGroupNonUniformBallotBitCount, spv::GroupOperation::InclusiveScan>,
     .feature = kBallot},
    {.name = "sub_group_ballot_exclusive_scan",
     .overloads = kReadMask,
     .generator = kCollective<Sub, OpGroupNonUniformBallotBitCount, spv::GroupOperation::ExclusiveScan>,
     .feature = kBallot},
    {.name = "sub_group_ballot_find_lsb",
     .overloads = kReadMask,
     .generator = kCollective<Sub, OpGroupNonUniformBallotFindLSB>,
     .feature = kBallot},
    {.name = "sub_group_ballot_find_msb",
     .overloads = kReadMask,
     .generator = kCollective<Sub, OpGroupNonUniformBallotFindMSB>,
     .feature = kBallot},
    {.name = "sub_group_shuffle",
     .overloads = kScalarAt,
     .generator = kCollective<Sub, OpGroupNonUniformShuffle>,
     .feature = kShuffle},
    {.name = "sub_group_shuffle_xor",
     .overloads = kScalarAt,
     .generator = kCollective<Sub, OpGroupNonUniformShuffleXor>,
     .feature = kShuffle},
    {.name = "sub_group_shuffle_up",
     .overloads = kScalarAt,
     .generator = kCollective<Sub, OpGroupNonUniformShuffleUp>,
     .feature = kRelative},
    {.name = "sub_group_shuffle_down",
     .overloads = kScalarAt,
     .generator = kCollective<Sub, OpGroupNonUniformShuffleDown>,
     .feature = kRelative},
    {.name = "sub_group_rotate",
     .overloads = kRotation,
     .generator = kCollective<Sub, OpGroupNonUniformRotateKHR>,
     .feature = kRotate},
    {.name = "sub_group_clustered_rotate",
     .overloads = kClusterRotation,
     .generator = kCollective<Sub, OpGroupNonUniformRotateKHR>,
     .feature = kRotate},
});

inline constexpr Pattern kOption = number(kEnum);
inline constexpr Pattern kTruth = number(kBool);
inline constexpr Pattern kAnyIndex = number(kIntegers);
inline constexpr Scalars kValues = kNumbers | kBool;

inline constexpr Overload kSpirvElect{.result = kTruth, .parameters = {kOption}};
inline constexpr Overload kSpirvPredicate{.result = kTruth, .parameters = {kOption, kTruth}};
inline constexpr Overload kSpirvAllEqual{
    .scalars = kValues, .lanes = kAnyLanes, .result = kTruth, .parameters = {kOption, kT}};
inline constexpr Overload kSpirvFirst{
    .scalars = kValues, .lanes = kAnyLanes, .result = kT, .parameters = {kOption, kT}};
inline constexpr Overload kSpirvValueAt{
    .scalars = kValues, .lanes = kAnyLanes, .result = kT, .parameters = {kOption, kT, kAnyIndex}};
inline constexpr Overload kSpirvBroadcast{
    .scalars = kValues,
    .lanes = kAnyLanes,
    .result = kT,
    .parameters = {kOption, kT, kAnyIndex.withLanes(kScalar | Lanes::of(2) | Lanes::of(3))}};
inline constexpr Overload kSpirvMakeMask{.result = kMask, .parameters = {kOption, kTruth}};
inline constexpr Overload kSpirvTestMask{.result = kTruth, .parameters = {kOption, kMask}};
inline constexpr Overload kSpirvTestMaskAt{.result = kTruth, .parameters = {kOption, kMask, kAnyIndex}};
inline constexpr Overload kSpirvCountMask{.result = kAnyIndex, .parameters = {kOption, kOption, kMask}};
inline constexpr Overload kSpirvSearchMask{.result = kAnyIndex, .parameters = {kOption, kMask}};
inline constexpr Overload kSpirvRotation{.scalars = kValues,
                                         .lanes = kAnyLanes,
                                         .result = kT,
                                         .parameters = {kOption, kT, kAnyIndex, kAnyIndex},
                                         .optional = 1};

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {.name = "__spirv_GroupAll", .overloads = kSpirvPredicate, .generator = kCollective<Argument, OpGroupAll>},
    {.name = "__spirv_GroupAny", .overloads = kSpirvPredicate, .generator = kCollective<Argument, OpGroupAny>},
    {.name = "__spirv_GroupBroadcast",
     .overloads = kSpirvBroadcast,
     .generator = kCollective<Argument, OpGroupBroadcast>},
    {.name = "__spirv_GroupNonUniformElect",
     .overloads = kSpirvElect,
     .generator = kCollective<Argument, OpGroupNonUniformElect>},
    {.name = "__spirv_GroupNonUniformAll",
     .overloads = kSpirvPredicate,
     .generator = kCollective<Argument, OpGroupNonUniformAll>},
    {.name = "__spirv_GroupNonUniformAny",
     .overloads = kSpirvPredicate,
     .generator = kCollective<Argument, OpGroupNonUniformAny>},
    {.name = "__spirv_GroupNonUniformAllEqual",
     .overloads = kSpirvAllEqual,
     .generator = kCollective<Argument, OpGroupNonUniformAllEqual>},
    {.name = "__spirv_GroupNonUniformBroadcast",
     .overloads = kSpirvValueAt,
     .generator = with<nonUniformBroadcast, Argument>},
    {.name = "__spirv_GroupNonUniformBroadcastFirst",
     .overloads = kSpirvFirst,
     .generator = kCollective<Argument, OpGroupNonUniformBroadcastFirst>},
    {.name = "__spirv_GroupNonUniformBallot",
     .overloads = kSpirvMakeMask,
     .generator = kCollective<Argument, OpGroupNonUniformBallot>},
    {.name = "__spirv_GroupNonUniformInverseBallot",
     .overloads = kSpirvTestMask,
     .generator = kCollective<Argument, OpGroupNonUniformInverseBallot>},
    {.name = "__spirv_GroupNonUniformBallotBitExtract",
     .overloads = kSpirvTestMaskAt,
     .generator = kCollective<Argument, OpGroupNonUniformBallotBitExtract>},
    {.name = "__spirv_GroupNonUniformBallotBitCount",
     .overloads = kSpirvCountMask,
     .generator = kCollective<Argument, OpGroupNonUniformBallotBitCount>},
    {.name = "__spirv_GroupNonUniformBallotFindLSB",
     .overloads = kSpirvSearchMask,
     .generator = kCollective<Argument, OpGroupNonUniformBallotFindLSB>},
    {.name = "__spirv_GroupNonUniformBallotFindMSB",
     .overloads = kSpirvSearchMask,
     .generator = kCollective<Argument, OpGroupNonUniformBallotFindMSB>},
    {.name = "__spirv_GroupNonUniformShuffle",
     .overloads = kSpirvValueAt,
     .generator = kCollective<Argument, OpGroupNonUniformShuffle>},
    {.name = "__spirv_GroupNonUniformShuffleXor",
     .overloads = kSpirvValueAt,
     .generator = kCollective<Argument, OpGroupNonUniformShuffleXor>},
    {.name = "__spirv_GroupNonUniformShuffleUp",
     .overloads = kSpirvValueAt,
     .generator = kCollective<Argument, OpGroupNonUniformShuffleUp>},
    {.name = "__spirv_GroupNonUniformShuffleDown",
     .overloads = kSpirvValueAt,
     .generator = kCollective<Argument, OpGroupNonUniformShuffleDown>},
    {.name = "__spirv_GroupNonUniformRotateKHR",
     .overloads = kSpirvRotation,
     .generator = kCollective<Argument, OpGroupNonUniformRotateKHR>},
});

}  // namespace ocl2spv::builtins::groups
