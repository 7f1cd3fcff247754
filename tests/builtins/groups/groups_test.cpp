// Votes, ballots, and the functions that move values between work-items, in both spellings.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "batch.h"
#include "harness/conditions.h"
#include "harness/translate.h"
#include "ledger/ledger.h"

namespace ocl2spv::test {
namespace {

constexpr unsigned kSomeLanes = 0b1011'0110;

std::string predicate(Batch& batch) { return batch.input(kInt, predicates()); }

/// The predicates of a work-item's group.
unsigned truthsAround(std::size_t item, std::size_t size) {
  return kTruths >> (item - item % size) & ((1U << size) - 1);
}

Batch::Expected onlyIn(unsigned lanes, const std::function<Bits(std::size_t)>& expected) {
  return [=](std::size_t item) {
    return (lanes >> item % kSubGroupSize & 1) != 0 ? std::optional(expected(item)) : std::nullopt;
  };
}

TEST(Groups, UniformVotes) {
  Batch batch;
  batch.declare("bool __spirv_GroupAll(int, bool)");
  batch.declare("bool __spirv_GroupAny(int, bool)");
  const std::string p = predicate(batch);
  for (const std::size_t size : {kWorkGroupSize, kSubGroupSize}) {
    const auto all = [=](std::size_t item) { return truthsAround(item, size) == (1U << size) - 1; };
    const auto any = [=](std::size_t item) { return truthsAround(item, size) != 0; };
    const std::string prefix = size == kSubGroupSize ? "sub_group_" : "work_group_";
    const std::string scope = size == kSubGroupSize ? "3" : "2";
    batch.check(kInt, prefix + "all(" + p + ")", all);
    batch.check(kInt, prefix + "any(" + p + ")", any);
    batch.check(kInt, "__spirv_GroupAll(" + scope + ", " + p + ")", all);
    batch.check(kInt, "__spirv_GroupAny(" + scope + ", " + p + ")", any);
  }
  batch.run();
}

/// One instruction under its two names.
struct Spellings {
  std::string name;       ///< After "sub_group_".
  std::string prototype;  ///< "bool All(bool)": after "__spirv_GroupNonUniform", and without the scope.
  std::string operation;
};

void checkBoth(Batch& batch, const Spellings& spellings, const std::string& arguments, const Batch::Expected& expected,
               const std::string& part = "") {
  const std::size_t blank = spellings.prototype.find(' ') + 1;
  const std::size_t open = spellings.prototype.find('(');
  const std::string name = "__spirv_GroupNonUniform" + spellings.prototype.substr(blank, open - blank);
  const std::string comma = arguments.empty() ? "" : ", ";
  batch.declare(spellings.prototype.substr(0, blank) + name + "(int" + comma + spellings.prototype.substr(open + 1));
  batch.check(kUInt, "sub_group_" + spellings.name + "(" + arguments + ")" + part, expected);
  batch.check(kUInt, name + "(3" + spellings.operation + comma + arguments + ")" + part, expected);
}

TEST(Groups, NonUniformVotes) {
  Batch batch;
  const std::string p = predicate(batch);
  const auto truths = [](std::size_t item) { return truthsAround(item, kSubGroupSize) & kSomeLanes; };
  const auto active = [](const std::function<Bits(std::size_t)>& expected) { return onlyIn(kSomeLanes, expected); };
  batch.add("if (" + std::to_string(kSomeLanes) + " >> lane & 1) {");
  checkBoth(batch, {"elect", "bool Elect()"}, "", active([](std::size_t item) { return item % kSubGroupSize == 1; }));
  checkBoth(batch, {"non_uniform_all", "bool All(bool)"}, p,
            active([=](std::size_t item) { return truths(item) == kSomeLanes; }));
  checkBoth(batch, {"non_uniform_any", "bool Any(bool)"}, p,
            active([=](std::size_t item) { return truths(item) != 0; }));
  for (const std::string type : {"char", "ulong", "float"}) {
    checkBoth(batch, {"non_uniform_all_equal", "bool AllEqual(" + type + ")"}, "(" + type + ")(" + p + " ? -3 : 5)",
              active([=](std::size_t item) { return truths(item) == 0 || truths(item) == kSomeLanes; }));
  }
  batch.add("}");
  batch.run();
}

TEST(Groups, Ballot) {
  Batch batch;
  const auto truths = [](std::size_t item) { return truthsAround(item, kSubGroupSize); };
  checkBoth(batch, {"ballot", "uint4 Ballot(bool)"}, predicate(batch), truths, ".x");
  batch.run();
}

TEST(Groups, BallotQueries) {
  Batch batch;
  constexpr unsigned kBits = 0b0110'1010;
  const std::string mask = "(uint4)(" + batch.input(kUInt, std::vector<Bits>(kItems, kBits)) + ", 0, 0, 0)";
  const auto countBelow = [](std::size_t lane) { return std::popcount(kBits & ((1U << lane) - 1)); };
  checkBoth(batch, {"inverse_ballot", "bool InverseBallot(uint4)"}, mask,
            [](std::size_t item) { return kBits >> item % 8 & 1; });
  checkBoth(batch, {"ballot_bit_extract", "bool BallotBitExtract(uint4, uint)"}, mask + ", 7 - lane",
            [](std::size_t item) { return kBits >> (7 - item % 8) & 1; });
  const std::string count = "uint BallotBitCount(int, uint4)";
  checkBoth(batch, {"ballot_bit_count", count, ", 0"}, mask, [=](std::size_t) { return countBelow(8); });
  checkBoth(batch, {"ballot_inclusive_scan", count, ", 1"}, mask,
            [=](std::size_t item) { return countBelow(item % 8 + 1); });
  checkBoth(batch, {"ballot_exclusive_scan", count, ", 2"}, mask,
            [=](std::size_t item) { return countBelow(item % 8); });
  checkBoth(batch, {"ballot_find_lsb", "uint BallotFindLSB(uint4)"}, mask, [](std::size_t) { return 1; });
  checkBoth(batch, {"ballot_find_msb", "uint BallotFindMSB(uint4)"}, mask, [](std::size_t) { return 6; });
  batch.run();
}

/// A function that gives each work-item another's value.
struct Move {
  std::string name;
  std::string spirvName;  ///< After "__spirv_". Those that start with "Group" take a scope.
  /// Those after the value. The second value of Intel's shuffles is `w`.
  std::vector<std::string> arguments;
  /// Which lane's value a lane gets. From 8 on they are those of `w`, and below 0 undefined.
  std::function<int(int lane)> source;
  bool takesVectors = false;
};

void addMove(Batch& batch, const Move& move, const Number& type, const std::string& lanes) {
  std::vector<Bits> first = Pairs(type.edges()).right;
  std::ranges::rotate(first, first.begin() + 1);  // A zero in the first lane would hide a broadcast of it.
  std::vector<Bits> second = first;
  std::ranges::rotate(second, second.begin() + 3);
  const std::string whole = type.name + lanes;
  const std::string part = lanes.empty() ? "" : ".s1";
  batch.add("{ " + whole + " v = 9, w = 9; v" + part + " = " + batch.input(type, first) + "; w" + part + " = " +
            batch.input(type, second) + ";");

  const Batch::Expected expected = [=](std::size_t item) -> std::optional<Bits> {
    const int source = move.source(static_cast<int>(item % kSubGroupSize));
    if (source < 0) return std::nullopt;
    return (source < 8 ? first : second)[item - item % kSubGroupSize + source % 8];
  };
  std::string arguments = "v";
  std::string parameters = whole;
  for (const std::string& argument : move.arguments) {
    arguments += ", " + argument;
    parameters += ", " + (argument == "w" ? whole : "uint");
  }
  if (lanes.empty() || move.takesVectors) batch.check(type, move.name + "(" + arguments + ")" + part, expected, whole);
  const bool hasScope = move.spirvName.starts_with("Group");
  batch.declare(whole + " __spirv_" + move.spirvName + (hasScope ? "(int, " : "(") + parameters + ")");
  batch.check(type, "__spirv_" + move.spirvName + (hasScope ? "(3, " : "(") + arguments + ")" + part, expected, whole);
  batch.add("}");
}

void runMoves(const std::vector<Move>& moves, const std::vector<Number>& types, const Number& ofVectors) {
  Batch batch;
  for (const Move& move : moves) {
    for (const Number& type : types) addMove(batch, move, type, "");
    addMove(batch, move, ofVectors, "4");
  }
  batch.run();
}

/// The same in all work-items, but the compiler cannot know.
constexpr const char* kFive = "(uint)(get_local_size(0) - 11)";

TEST(Groups, SubGroupBroadcast) {
  runMoves({{"sub_group_broadcast", "GroupBroadcast", {kFive}, [](int) { return 5; }, true}},
           {kChar, kUShort, kInt, kULong, kHalf, kFloat, kDouble}, kShort);
}

TEST(Groups, Shuffles) {
  runMoves({{"sub_group_shuffle", "GroupNonUniformShuffle", {"lane * 3 % 8"}, [](int lane) { return lane * 3 % 8; }},
            {"sub_group_shuffle_xor", "GroupNonUniformShuffleXor", {"5"}, [](int lane) { return lane ^ 5; }},
            {"sub_group_non_uniform_broadcast", "GroupNonUniformBroadcast", {kFive}, [](int) { return 5; }, true}},
           {kChar, kUShort, kInt, kULong, kHalf, kFloat, kDouble}, kShort);
}

TEST(Groups, NonUniformBroadcastsAndRelativeShuffles) {
  runMoves({{"sub_group_non_uniform_broadcast", "GroupNonUniformBroadcast", {"3"}, [](int) { return 3; }, true},
            {"sub_group_broadcast_first", "GroupNonUniformBroadcastFirst", {}, [](int) { return 0; }},
            {"sub_group_shuffle_up", "GroupNonUniformShuffleUp", {"2"}, [](int lane) { return lane - 2; }},
            {"sub_group_shuffle_down",
             "GroupNonUniformShuffleDown",
             {"2"},
             [](int lane) { return lane < 6 ? lane + 2 : -1; }},
            {"sub_group_rotate", "GroupNonUniformRotateKHR", {"3"}, [](int lane) { return (lane + 3) % 8; }},
            {"sub_group_clustered_rotate",
             "GroupNonUniformRotateKHR",
             {"3", "4"},
             [](int lane) { return lane / 4 * 4 + (lane + 3) % 4; }}},
           {kChar, kUShort, kInt, kULong, kHalf, kFloat, kDouble}, kShort);
}

TEST(Groups, IntelShuffles) {
  runMoves(
      {{"intel_sub_group_shuffle",
        "SubgroupShuffleINTEL",
        {"lane * 3 % 8"},
        [](int lane) { return lane * 3 % 8; },
        true},
       {"intel_sub_group_shuffle_xor", "SubgroupShuffleXorINTEL", {"5"}, [](int lane) { return lane ^ 5; }, true},
       {"intel_sub_group_shuffle_down",
        "SubgroupShuffleDownINTEL",
        {"w", "2"},
        [](int lane) { return lane + 2; },
        true},
       {"intel_sub_group_shuffle_up", "SubgroupShuffleUpINTEL", {"w", "2"}, [](int lane) { return lane + 6; }, true}},
      {kUChar, kShort, kUInt, kLong, kHalf, kFloat, kDouble}, kFloat);
}

TEST(Groups, IntelBroadcast) {
  runMoves({{"intel_sub_group_broadcast", "GroupBroadcast", {"6"}, [](int) { return 6; }, true}}, {kChar, kUShort},
           kUChar);
}

TEST(Groups, WorkGroupBroadcastTakesEachDimension) {
  const Program program = Program::fromSpirv(translateIr(ledger::run(compile(R"(
    __attribute__((overloadable, convergent)) long __spirv_GroupBroadcast(int, long, ulong3);
    kernel void test(global long* out, uint dimensions) {
      const long own = -(long)get_global_linear_id();
      out += get_global_linear_id() * 2;
      if (dimensions == 1) out[0] = out[1] = work_group_broadcast((int)own, 3);
      if (dimensions == 2) out[0] = out[1] = work_group_broadcast((float)own, 3, 1);
      if (dimensions == 3) out[0] = work_group_broadcast(own, 3, 1, 2), out[1] = __spirv_GroupBroadcast(2, own, (ulong3)(3, 1, 2));
    })")),
                                                         withFallbacks()));
  // Two groups of 4 by 2 by 3, side by side.
  NdRange range{.global = {}};
  std::size_t items = 1;
  std::size_t source = 0;
  for (std::uint32_t dimensions = 1; dimensions <= 3; ++dimensions) {
    range.local.push_back(std::array{4, 2, 3}[dimensions - 1]);
    range.global.push_back(std::array{8, 2, 3}[dimensions - 1]);
    source += items * std::array{3, 1, 2}[dimensions - 1];
    items *= range.global.back();
    std::vector<std::int64_t> out(items * 2);
    program.run("test", range, {buffer(out), scalar(dimensions)});
    for (std::size_t index = 0; index < out.size(); ++index) {
      ASSERT_EQ(-out[index], source + index / 2 % 8 / 4 * 4) << dimensions << " dimensions, at " << index;
    }
  }
}

}  // namespace
}  // namespace ocl2spv::test
