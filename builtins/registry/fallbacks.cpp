#include "builtins/registry/fallbacks.h"

#include <algorithm>
#include <array>
#include <utility>

#include "builtins/registry/symbols.h"

namespace ocl2spv::builtins {
namespace {

using enum spv::Op;
using spv::Capability;
using target::Rules;

bool hasSubGroups(const Rules& rules) { return rules.allowsOpenClFeature("cl_khr_subgroups"); }
/// A program that has no sub-group function of its own must not come to need them.
bool promisesSubGroups(const Rules& rules) { return rules.promisesOpenClFeature("cl_khr_subgroups"); }
bool hasAnySubGroups(const Rules& rules) { return hasSubGroups(rules) || hasLoneItems(rules); }
bool hasIntelShuffles(const Rules& rules) {
  return rules.allowsOpenClFeature("cl_intel_subgroups") && rules.allowsCapability(Capability::SubgroupShuffleINTEL);
}
bool hasBallotAndShuffles(const Rules& rules) {
  return hasSubGroups(rules) && rules.allowsCapability(Capability::GroupNonUniformBallot) &&
         (rules.allowsCapability(Capability::GroupNonUniformShuffle) || hasIntelShuffles(rules));
}
bool needsNothing(const Rules& /*rules*/) { return true; }

bool isBasic(const Wish& wish) { return !wish.isClustered && operatorOf(wish.opcode)->kind <= Operator::Kind::Max; }
bool isBasicReduction(const Wish& wish) { return isBasic(wish) && wish.operation == spv::GroupOperation::Reduce; }

constexpr spv::Op kArithmetic = OpNop;
enum Trait : std::uint8_t { kTyped = 1, kWhole = 2 };

struct FallbackRow {
  spv::Op opcode;
  std::optional<Group> group;
  std::string_view function;
  bool (*needs)(const Rules&);
  unsigned traits = 0;
  unsigned cells = 0;
  bool (*serves)(const Wish&) = nullptr;
};

constexpr auto kFallbacks = [] {
  using enum Group;
  return std::to_array<FallbackRow>({
      {kArithmetic, Work, "work_groups/staged", promisesSubGroups, kTyped | kWhole, 64, isBasicReduction},
      {kArithmetic, Work, "work_groups/raked", needsNothing, kTyped | kWhole, 16 * 17 + 1},
      {OpGroupBroadcast, Work, "work_groups/broadcast", needsNothing, kTyped | kWhole, 1},

      {kArithmetic, Sub, "sub_group_arithmetic/lone", hasLoneItems, kTyped},
      {kArithmetic, Sub, "sub_group_arithmetic/uniform", hasSubGroups, kTyped | kWhole, 0, isBasic},
      {kArithmetic, Sub, "sub_group_arithmetic/shuffled", hasSubGroups, kTyped | kWhole},
      {kArithmetic, Sub, "sub_group_arithmetic/masked", hasBallotAndShuffles, kTyped},

      {OpGroupBroadcast, Sub, "sub_groups/own", hasLoneItems, kTyped},
      {OpGroupNonUniformShuffle, Sub, "sub_groups/own", hasLoneItems, kTyped},
      {OpGroupNonUniformShuffle, Sub, "sub_groups/intel_shuffle", hasIntelShuffles, kTyped},
      {OpGroupNonUniformShuffle, Sub, "sub_groups/broadcast_each", hasSubGroups, kTyped | kWhole},
      {OpGroupNonUniformBroadcast, Sub, "sub_groups/shuffle", hasAnySubGroups, kTyped},
      {OpGroupNonUniformBroadcastFirst, Sub, "sub_groups/first", hasAnySubGroups, kTyped},
      {OpGroupNonUniformShuffleXor, Sub, "sub_groups/shuffle_xor", hasAnySubGroups, kTyped},
      {OpGroupNonUniformShuffleUp, Sub, "sub_groups/shuffle_up", hasAnySubGroups, kTyped},
      {OpGroupNonUniformShuffleDown, Sub, "sub_groups/shuffle_down", hasAnySubGroups, kTyped},
      {OpGroupNonUniformRotateKHR, Sub, "sub_groups/rotate", hasAnySubGroups, kTyped},
      {OpSubgroupShuffleINTEL, Sub, "sub_groups/shuffle", hasAnySubGroups, kTyped},
      {OpSubgroupShuffleXorINTEL, Sub, "sub_groups/shuffle_xor", hasAnySubGroups, kTyped},
      {OpSubgroupShuffleDownINTEL, Sub, "sub_groups/slide_down", hasAnySubGroups, kTyped},
      {OpSubgroupShuffleUpINTEL, Sub, "sub_groups/slide_up", hasAnySubGroups, kTyped},

      {OpGroupNonUniformElect, Sub, "sub_groups/elect", hasAnySubGroups},
      {OpGroupNonUniformBallot, Sub, "sub_groups/ballot", hasLoneItems},
      {OpGroupNonUniformBallot, Sub, "sub_groups/ballot", hasSubGroups, kWhole},
      {OpGroupNonUniformInverseBallot, Sub, "sub_groups/inverse_ballot", hasAnySubGroups},
      {OpGroupNonUniformBallotBitExtract, Sub, "sub_groups/bit_extract", needsNothing},
      {OpGroupNonUniformBallotBitCount, Sub, "sub_groups/bit_count", hasAnySubGroups},
      {OpGroupNonUniformBallotFindLSB, Sub, "sub_groups/find_lsb", needsNothing},
      {OpGroupNonUniformBallotFindMSB, Sub, "sub_groups/find_msb", hasAnySubGroups},

      {OpBitFieldInsert, {}, "bits/insert", needsNothing, kTyped},
      {OpBitFieldSExtract, {}, "bits/extract_signed", needsNothing, kTyped},
      {OpBitFieldUExtract, {}, "bits/extract_unsigned", needsNothing, kTyped},
      {OpBitReverse, {}, "bits/reverse", needsNothing, kTyped},
  });
}();

constexpr auto kVariableFallbacks = [] {
  using enum spv::BuiltIn;
  return std::to_array<std::pair<spv::BuiltIn, std::string_view>>({
      {SubgroupSize, "sub_groups/one"},
      {SubgroupMaxSize, "sub_groups/one"},
      {NumSubgroups, "sub_groups/item_count"},
      {NumEnqueuedSubgroups, "sub_groups/enqueued_item_count"},
      {SubgroupId, "sub_groups/own_place"},
      {SubgroupLocalInvocationId, "sub_groups/zero"},
      {SubgroupEqMask, "sub_groups/eq_mask"},
      {SubgroupGeMask, "sub_groups/ge_mask"},
      {SubgroupGtMask, "sub_groups/gt_mask"},
      {SubgroupLeMask, "sub_groups/le_mask"},
      {SubgroupLtMask, "sub_groups/lt_mask"},
  });
}();

std::string_view functionFor(spv::BuiltIn variable) {
  const auto* row = std::ranges::find_if(kVariableFallbacks, [&](const auto& one) { return one.first == variable; });
  return row != kVariableFallbacks.end() ? row->second : "";
}

bool isMask(spv::BuiltIn variable) {
  return variable >= spv::BuiltIn::SubgroupEqMask && variable <= spv::BuiltIn::SubgroupLtMask;
}

bool hasBallotQueries(const Rules& rules) {
  return rules.trustsOpenClFeature("cl_khr_subgroup_ballot") &&
         rules.allowsCapability(Capability::GroupNonUniformBallot);
}

std::string functionOf(const FallbackRow& row, const Wish& wish) {
  constexpr std::array kOperations{"_reduce", "_inclusive", "_exclusive"};
  constexpr std::array kOperators{"_add", "_min", "_max", "_mul", "_and", "_or", "_xor"};
  std::string function(row.function);
  if (wish.isClustered) {
    function += "_clustered";
  } else if (wish.operation) {
    function += kOperations.at(static_cast<std::size_t>(*wish.operation));
  }
  if (const std::optional<Operator> which = operatorOf(wish.opcode))
    function += kOperators.at(static_cast<std::size_t>(which->kind));
  return function;
}

struct OperatorRow {
  spv::Op uniform;
  spv::Op nonUniform;
  Operator which;
};
constexpr auto kOperatorRows = [] {
  using enum Operator::Kind;
  return std::to_array<OperatorRow>({
      {OpGroupIAdd, OpGroupNonUniformIAdd, {Add}},
      {OpGroupFAdd, OpGroupNonUniformFAdd, {Add}},
      {OpGroupSMin, OpGroupNonUniformSMin, {Min, true}},
      {OpGroupUMin, OpGroupNonUniformUMin, {Min}},
      {OpGroupFMin, OpGroupNonUniformFMin, {Min}},
      {OpGroupSMax, OpGroupNonUniformSMax, {Max, true}},
      {OpGroupUMax, OpGroupNonUniformUMax, {Max}},
      {OpGroupFMax, OpGroupNonUniformFMax, {Max}},
      {OpGroupIMulKHR, OpGroupNonUniformIMul, {Mul}},
      {OpGroupFMulKHR, OpGroupNonUniformFMul, {Mul}},
      {OpGroupBitwiseAndKHR, OpGroupNonUniformBitwiseAnd, {And}},
      {OpGroupBitwiseOrKHR, OpGroupNonUniformBitwiseOr, {Or}},
      {OpGroupBitwiseXorKHR, OpGroupNonUniformBitwiseXor, {Xor}},
  });
}();

}  // namespace

spv::Op nonUniformTwinOf(spv::Op opcode) {
  if (opcode == OpGroupAll) return OpGroupNonUniformAll;
  if (opcode == OpGroupAny) return OpGroupNonUniformAny;
  if (opcode == OpGroupBroadcast) return OpGroupNonUniformBroadcast;
  const auto* row = std::ranges::find(kOperatorRows, opcode, &OperatorRow::uniform);
  return row != kOperatorRows.end() ? row->nonUniform : opcode;
}

std::optional<Operator> operatorOf(spv::Op opcode) {
  for (const auto& [uniform, nonUniform, which] : kOperatorRows) {
    if (opcode == uniform || opcode == nonUniform) return Operator{which.kind, which.isSigned, opcode == uniform};
  }
  return std::nullopt;
}

bool hasLoneItems(const Rules& rules) { return !hasSubGroups(rules) && !hasIntelShuffles(rules); }

bool isNative(const Rules& rules, const Wish& wish) {
  if (wish.group == Group::Work && !rules.allowsOpenClFeature("__opencl_c_work_group_collective_functions"))
    return false;
  if (wish.group == Group::Sub && hasLoneItems(rules)) return false;
  Capability capability = grammar::find(wish.opcode)->capabilities().front();
  if (wish.operation == spv::GroupOperation::ClusteredReduce) capability = Capability::GroupNonUniformClustered;
  if (wish.opcode == OpGroupNonUniformElect) capability = Capability::GroupNonUniformVote;
  if (!wish.group) capability = Capability::BitInstructions;
  if (capability == Capability::GroupNonUniformBallot && wish.opcode != OpGroupNonUniformBallot)
    return hasBallotQueries(rules);
  return capability == Capability::SubgroupShuffleINTEL ? hasIntelShuffles(rules) : rules.allowsCapability(capability);
}

bool isNative(const Rules& rules, spv::BuiltIn variable) {
  if (functionFor(variable).empty()) return true;
  return !hasLoneItems(rules) && (!isMask(variable) || hasBallotQueries(rules));
}

std::optional<Fallback> fallbackFor(const Rules& rules, const Wish& wish, Attendance attendance) {
  const spv::Op opcode = operatorOf(wish.opcode) ? kArithmetic : wish.opcode;
  for (const FallbackRow& row : kFallbacks) {
    const bool needsWholeGroup = (row.traits & kWhole) != 0;
    if (row.opcode != opcode || row.group != wish.group || (needsWholeGroup && attendance == Attendance::Some))
      continue;
    if (row.needs(rules) && (row.serves == nullptr || row.serves(wish)))
      return Fallback{functionOf(row, wish), (row.traits & kTyped) != 0, needsWholeGroup, row.cells};
  }
  return std::nullopt;
}

std::string_view fallbackFor(const Rules& rules, spv::BuiltIn variable) {
  // Before OpenCL 2.0, all work-groups have the size that was enqueued.
  if (variable == spv::BuiltIn::NumEnqueuedSubgroups && rules.hasFixedMemoryModel())
    variable = spv::BuiltIn::NumSubgroups;
  return hasAnySubGroups(rules) ? functionFor(variable) : "";
}

bool mayNeedFallback(const Writes& writes) {
  if (const auto* variable = std::get_if<BuiltInVariable>(&writes)) return !functionFor(variable->builtIn).empty();
  if (const auto* barrier = std::get_if<Barrier>(&writes)) return barrier->group != Group::Work;
  return std::holds_alternative<Collective>(writes) ||
         holdsAnyOf(writes, {OpSubgroupBlockReadINTEL, OpSubgroupBlockWriteINTEL}) ||
         std::ranges::any_of(kFallbacks, [&](const FallbackRow& row) {
           return row.opcode != kArithmetic && holdsAnyOf(writes, {row.opcode});
         });
}

}  // namespace ocl2spv::builtins
