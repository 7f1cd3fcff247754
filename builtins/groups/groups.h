// Functions of a work-group or sub-group, other than arithmetic: votes, broadcasts, ballots, shuffles and rotations.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::groups {

/// The Execution operand. Throws MissingFeature for a sub-group if the target has none.
spirv::Value executionScope(Call& call, Group group);

/// (value, x[, y[, z]])
spirv::Value workGroupBroadcast(Call& call);

using enum Group;
using enum spv::Op;
using spv::GroupOperation;
using Truths = Collective::Truths;

inline constexpr target::Feature kExtendedTypes = "cl_khr_subgroup_extended_types";
inline constexpr target::Feature kVote = "cl_khr_subgroup_non_uniform_vote";
inline constexpr target::Feature kBallot = "cl_khr_subgroup_ballot";
inline constexpr target::Feature kShuffle = "cl_khr_subgroup_shuffle";
inline constexpr target::Feature kRelative = "cl_khr_subgroup_shuffle_relative";
inline constexpr target::Feature kRotate = "cl_khr_subgroup_rotate";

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
    {"work_group_all", kPredicate, Collective{Work, OpGroupAll, {}, Truths::Both}},
    {"work_group_any", kPredicate, Collective{Work, OpGroupAny, {}, Truths::Both}},
    {"work_group_broadcast", kWorkGroupBroadcast, Custom{workGroupBroadcast, {OpGroupBroadcast}}},
    {"sub_group_all", kPredicate, Collective{Sub, OpGroupAll, {}, Truths::Both}},
    {"sub_group_any", kPredicate, Collective{Sub, OpGroupAny, {}, Truths::Both}},
    {"sub_group_broadcast", kSubGroupBroadcast, Collective{Sub, OpGroupBroadcast}},
    {"sub_group_elect", kElect, Collective{Sub, OpGroupNonUniformElect, {}, Truths::Result}, kVote},
    {"sub_group_non_uniform_all", kPredicate, Collective{Sub, OpGroupNonUniformAll, {}, Truths::Both}, kVote},
    {"sub_group_non_uniform_any", kPredicate, Collective{Sub, OpGroupNonUniformAny, {}, Truths::Both}, kVote},
    {"sub_group_non_uniform_all_equal", kAllEqual, Collective{Sub, OpGroupNonUniformAllEqual, {}, Truths::Result},
     kVote},
    {"sub_group_non_uniform_broadcast", kValueAt, Collective{Sub, OpGroupNonUniformBroadcast}, kBallot},
    {"sub_group_broadcast_first", kFirst, Collective{Sub, OpGroupNonUniformBroadcastFirst}, kBallot},
    {"sub_group_ballot", kMakeMask, Collective{Sub, OpGroupNonUniformBallot, {}, Truths::Value}, kBallot},
    {"sub_group_inverse_ballot", kReadMask, Collective{Sub, OpGroupNonUniformInverseBallot, {}, Truths::Result},
     kBallot},
    {"sub_group_ballot_bit_extract", kReadMaskAt,
     Collective{Sub, OpGroupNonUniformBallotBitExtract, {}, Truths::Result}, kBallot},
    {"sub_group_ballot_bit_count", kReadMask, Collective{Sub, OpGroupNonUniformBallotBitCount, GroupOperation::Reduce},
     kBallot},
    {"sub_group_ballot_inclusive_scan", kReadMask,
     Collective{Sub, OpGroupNonUniformBallotBitCount, GroupOperation::InclusiveScan}, kBallot},
    {"sub_group_ballot_exclusive_scan", kReadMask,
     Collective{Sub, OpGroupNonUniformBallotBitCount, GroupOperation::ExclusiveScan}, kBallot},
    {"sub_group_ballot_find_lsb", kReadMask, Collective{Sub, OpGroupNonUniformBallotFindLSB}, kBallot},
    {"sub_group_ballot_find_msb", kReadMask, Collective{Sub, OpGroupNonUniformBallotFindMSB}, kBallot},
    {"sub_group_shuffle", kScalarAt, Collective{Sub, OpGroupNonUniformShuffle}, kShuffle},
    {"sub_group_shuffle_xor", kScalarAt, Collective{Sub, OpGroupNonUniformShuffleXor}, kShuffle},
    {"sub_group_shuffle_up", kScalarAt, Collective{Sub, OpGroupNonUniformShuffleUp}, kRelative},
    {"sub_group_shuffle_down", kScalarAt, Collective{Sub, OpGroupNonUniformShuffleDown}, kRelative},
    {"sub_group_rotate", kRotation, Collective{Sub, OpGroupNonUniformRotateKHR}, kRotate},
    {"sub_group_clustered_rotate", kClusterRotation, Collective{Sub, OpGroupNonUniformRotateKHR}, kRotate},
});

inline constexpr Pattern kTruth = number(kBool);
inline constexpr Pattern kAnyIndex = number(kIntegers);
inline constexpr Scalars kValues = kNumbers | kBool;

inline constexpr Overload kSpirvElect{.result = kTruth, .parameters = {kWord}};
inline constexpr Overload kSpirvPredicate{.result = kTruth, .parameters = {kWord, kTruth}};
inline constexpr Overload kSpirvAllEqual{
    .scalars = kValues, .lanes = kAnyLanes, .result = kTruth, .parameters = {kWord, kT}};
inline constexpr Overload kSpirvFirst{.scalars = kValues, .lanes = kAnyLanes, .result = kT, .parameters = {kWord, kT}};
inline constexpr Overload kSpirvValueAt{
    .scalars = kValues, .lanes = kAnyLanes, .result = kT, .parameters = {kWord, kT, kAnyIndex}};
inline constexpr Overload kSpirvBroadcast{
    .scalars = kValues,
    .lanes = kAnyLanes,
    .result = kT,
    .parameters = {kWord, kT, kAnyIndex.withLanes(kScalar | Lanes::of(2) | Lanes::of(3))}};
inline constexpr Overload kSpirvMakeMask{.result = kMask, .parameters = {kWord, kTruth}};
inline constexpr Overload kSpirvTestMask{.result = kTruth, .parameters = {kWord, kMask}};
inline constexpr Overload kSpirvTestMaskAt{.result = kTruth, .parameters = {kWord, kMask, kAnyIndex}};
inline constexpr Overload kSpirvCountMask{.result = kAnyIndex, .parameters = {kWord, kWord, kMask}};
inline constexpr Overload kSpirvSearchMask{.result = kAnyIndex, .parameters = {kWord, kMask}};
inline constexpr Overload kSpirvRotation{.scalars = kValues,
                                         .lanes = kAnyLanes,
                                         .result = kT,
                                         .parameters = {kWord, kT, kAnyIndex, kAnyIndex},
                                         .optional = 1};

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {"__spirv_GroupAll", kSpirvPredicate, Collective{Argument, OpGroupAll}},
    {"__spirv_GroupAny", kSpirvPredicate, Collective{Argument, OpGroupAny}},
    {"__spirv_GroupBroadcast", kSpirvBroadcast, Collective{Argument, OpGroupBroadcast}},
    {"__spirv_GroupNonUniformElect", kSpirvElect, Collective{Argument, OpGroupNonUniformElect}},
    {"__spirv_GroupNonUniformAll", kSpirvPredicate, Collective{Argument, OpGroupNonUniformAll}},
    {"__spirv_GroupNonUniformAny", kSpirvPredicate, Collective{Argument, OpGroupNonUniformAny}},
    {"__spirv_GroupNonUniformAllEqual", kSpirvAllEqual, Collective{Argument, OpGroupNonUniformAllEqual}},
    {"__spirv_GroupNonUniformBroadcast", kSpirvValueAt, Collective{Argument, OpGroupNonUniformBroadcast}},
    {"__spirv_GroupNonUniformBroadcastFirst", kSpirvFirst, Collective{Argument, OpGroupNonUniformBroadcastFirst}},
    {"__spirv_GroupNonUniformBallot", kSpirvMakeMask, Collective{Argument, OpGroupNonUniformBallot}},
    {"__spirv_GroupNonUniformInverseBallot", kSpirvTestMask, Collective{Argument, OpGroupNonUniformInverseBallot}},
    {"__spirv_GroupNonUniformBallotBitExtract", kSpirvTestMaskAt,
     Collective{Argument, OpGroupNonUniformBallotBitExtract}},
    {"__spirv_GroupNonUniformBallotBitCount", kSpirvCountMask,
     Collective{Argument, OpGroupNonUniformBallotBitCount, kOperationArgument}},
    {"__spirv_GroupNonUniformBallotFindLSB", kSpirvSearchMask, Collective{Argument, OpGroupNonUniformBallotFindLSB}},
    {"__spirv_GroupNonUniformBallotFindMSB", kSpirvSearchMask, Collective{Argument, OpGroupNonUniformBallotFindMSB}},
    {"__spirv_GroupNonUniformShuffle", kSpirvValueAt, Collective{Argument, OpGroupNonUniformShuffle}},
    {"__spirv_GroupNonUniformShuffleXor", kSpirvValueAt, Collective{Argument, OpGroupNonUniformShuffleXor}},
    {"__spirv_GroupNonUniformShuffleUp", kSpirvValueAt, Collective{Argument, OpGroupNonUniformShuffleUp}},
    {"__spirv_GroupNonUniformShuffleDown", kSpirvValueAt, Collective{Argument, OpGroupNonUniformShuffleDown}},
    {"__spirv_GroupNonUniformRotateKHR", kSpirvRotation, Collective{Argument, OpGroupNonUniformRotateKHR}},
});

}  // namespace ocl2spv::builtins::groups
