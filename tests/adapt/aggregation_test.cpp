// Each work-item's result must be the one that some serial order of all updates would have given it.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "harness/conditions.h"
#include "harness/module_view.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using Cell = std::uint64_t;

/// The last sub-group of each work-group is partial.
constexpr std::size_t kItemsInGroup = 37;
constexpr std::size_t kAllItems = 3 * kItemsInGroup;

struct Operation {
  std::string name;
  std::string spirvName;
  std::function<Cell(Cell, Cell)> apply;  ///< On values whose bits are the top ones of 64.
  bool isSigned = false;
};

const std::vector<Operation> kOperations = {
    {"add", "IAdd", std::plus()},
    {"sub", "ISub", std::minus()},
    {"inc", "IIncrement", std::plus()},
    {"dec", "IDecrement", std::minus()},
    {"min", "UMin", [](Cell a, Cell b) { return std::min(a, b); }},
    {"max", "UMax", [](Cell a, Cell b) { return std::max(a, b); }},
    {"min", "SMin", [](Cell a, Cell b) { return static_cast<std::int64_t>(a) < static_cast<std::int64_t>(b) ? a : b; },
     true},
    {"max", "SMax", [](Cell a, Cell b) { return static_cast<std::int64_t>(a) > static_cast<std::int64_t>(b) ? a : b; },
     true},
    {"and", "And", std::bit_and()},
    {"or", "Or", std::bit_or()},
    {"xor", "Xor", std::bit_xor()},
};

/// Each update is an edge from the value that it found to the one that it left. A serial order is a path over all.
bool haveSerialOrder(const std::multimap<Cell, Cell>& updates, Cell first, Cell last) {
  std::map<Cell, int> balance;
  --balance[first];
  ++balance[last];
  for (const auto& [found, left] : updates) {
    ++balance[found];
    --balance[left];
  }
  std::set<Cell> reached{first};
  for (std::vector pending{first}; !pending.empty();) {
    const auto [begin, end] = updates.equal_range(pending.back());
    pending.pop_back();
    for (auto edge = begin; edge != end; ++edge) {
      if (reached.insert(edge->second).second) pending.push_back(edge->second);
    }
  }
  return std::ranges::all_of(balance,
                             [&](const auto& node) { return node.second == 0 && reached.contains(node.first); });
}

struct Trial {
  const Operation* operation;
  unsigned bits;
  int spelling;  ///< Legacy, C11, SPIR-V or LLVM's own.
  bool isLocal;
  bool isDivergent;

  [[nodiscard]] bool isStep() const { return operation->name == "inc" || operation->name == "dec"; }
  [[nodiscard]] std::string type() const {
    return std::string(operation->isSigned ? "" : "u") + (bits == 32 ? "int" : "long");
  }
  [[nodiscard]] std::string pointer() const { return (isLocal ? "local " : "global ") + type() + "*"; }

  [[nodiscard]] std::string declaration() const {
    return "__attribute__((overloadable)) " + type() + " __spirv_Atomic" + operation->spirvName + "(" + pointer() +
           ", int, int" + (isStep() ? "" : ", " + type()) + ");\n";
  }

  [[nodiscard]] std::string call() const {
    const std::string value = isStep() ? ")" : ", v)";
    const std::string atomic = "((" + std::string(isLocal ? "local" : "global") + " atomic_" + type() +
                               "*)p, v, memory_order_relaxed, memory_scope_device)";
    if (spelling == 0 || (isStep() && spelling == 1)) return "atom_" + operation->name + "(p" + value;
    if (spelling == 2 || isStep()) return "__spirv_Atomic" + operation->spirvName + "(p, 1, 0" + value;
    return (spelling == 1 ? "atomic_fetch_" + operation->name + "_explicit"
                          : "__opencl_atomic_fetch_" + operation->name) +
           atomic;
  }

  /// The local cell has one run of updates for each group, and the global one for all.
  [[nodiscard]] std::string statement(std::size_t number) const {
    const std::string n = std::to_string(number);
    return "{ " + pointer() + " p = (" + pointer() + ")&" + (isLocal ? "shared[" + n + "]" : "cells[" + n + " * 3]") +
           "; " + type() + " v = in[i]; " + (isDivergent ? "if (in[i] % 3 != 0) " : "") + "found[" + n +
           " * get_global_size(0) + i] = " + call() + "; }\n";
  }
};

class Aggregation : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    SKIP_WITHOUT("__opencl_c_subgroups");
    options.target.device = conditions().device.value_or(currentProfile());
  }

  [[nodiscard]] bool takesAnyPart() const {
    return std::ranges::count(options.target.device->extensions, "cl_khr_subgroup_non_uniform_arithmetic") != 0;
  }

  [[nodiscard]] std::vector<Trial> trials() const {
    std::vector<Trial> all;
    const bool hasLongs = Device::current().has("cl_khr_int64_extended_atomics");
    for (const Operation& operation : kOperations) {
      if (!takesAnyPart() && (operation.name == "and" || operation.name.ends_with("or"))) continue;
      for (int spelling = 0; spelling < 4; ++spelling) {
        const std::size_t turn = all.size() / 4 + spelling;
        all.push_back({&operation, hasLongs && turn % 2 == 1 ? 64U : 32U, spelling, turn % 4 >= 2,
                       takesAnyPart() && turn % 3 != 0});
      }
    }
    return all;
  }

  Program build(const std::string& source, const std::string& flags = "", bool takesAll = true) const {
    const Result result = tryTranslate(
        compile(source,
                {.flags = "-cl-std=CL3.0 -Xclang -cl-ext=+all " + flags + " " + GetParam(), .fullHeader = true}),
        options);
    EXPECT_EQ(result.diagnostics.empty(), takesAll) << buildLog(result.diagnostics);
    requireValid(result.words, options.target);
    return Program::fromSpirv(result.words);
  }

  void checkAllUpdates() const {
    const std::vector<Trial> all = trials();
    std::string declarations;
    std::string statements;
    for (std::size_t n = 0; n < all.size(); ++n) {
      declarations += all[n].declaration();
      statements += all[n].statement(n);
    }
    const std::string each = "for (int n = 0; n < " + std::to_string(all.size()) + "; ++n) if (get_local_id(0) == 0) ";
    const Program program =
        build(declarations +
              "kernel void k(global ulong* cells, global const ulong* in, global ulong* found) {\n"
              "local ulong shared[64]; const size_t i = get_global_id(0);\n" +
              each + "shared[n] = in[0];\nbarrier(CLK_LOCAL_MEM_FENCE);\n" + statements +
              "barrier(CLK_LOCAL_MEM_FENCE);\n" + each + "cells[3 * (n + 64) + get_group_id(0)] = shared[n];\n}");

    std::mt19937_64 random(1);
    std::vector<Cell> in(kAllItems);
    // Most bits are alike, or a few updates would leave nothing for the bitwise operations to change.
    for (std::size_t i = 0; i < in.size(); ++i)
      in[i] =
          i == 0 ? random()
                 : (Cell{1} << random() % 64 | Cell{1} << random() % 32) ^ (i % 40 == 39 ? 0 : ~Cell{0} * (i / 40 % 2));
    std::vector<Cell> cells(std::size_t{3} * 128, in[0]);
    std::vector<Cell> found(all.size() * kAllItems);
    program.run("k", {.global = {kAllItems}, .local = {kItemsInGroup}}, {buffer(cells), buffer(in), buffer(found)});

    for (std::size_t n = 0; n < all.size(); ++n) {
      const Trial& trial = all[n];
      const unsigned shift = 64 - trial.bits;
      const std::size_t together = trial.isLocal ? kItemsInGroup : kAllItems;
      for (std::size_t start = 0; start < kAllItems; start += together) {
        std::multimap<Cell, Cell> updates;
        for (std::size_t i = start; i < start + together; ++i) {
          const Cell old = found[n * kAllItems + i] << shift;
          if (!trial.isDivergent || in[i] % 3 != 0)
            updates.emplace(old, trial.operation->apply(old, (trial.isStep() ? 1 : in[i]) << shift));
        }
        const Cell last = cells[3 * (trial.isLocal ? n + 64 : n) + start / together];
        EXPECT_TRUE(haveSerialOrder(updates, in[0] << shift, last << shift)) << trial.statement(n);
      }
    }
  }

  Options options{.aggregateAtomics = true, .remarks = true};
};

INSTANTIATE_TEST_SUITE_P(, Aggregation, testing::Values("-O0", "-O2"));

TEST(SerialOrder, IsMissedWhereAnUpdateIsLostOrApart) {
  EXPECT_TRUE(haveSerialOrder({{0, 1}, {1, 1}, {1, 3}}, 0, 3));
  EXPECT_FALSE(haveSerialOrder({{0, 1}, {0, 2}}, 0, 2));
  EXPECT_FALSE(haveSerialOrder({{0, 1}, {5, 5}}, 0, 1));
}

TEST_P(Aggregation, EveryUpdateHasItsPlaceInASerialOrder) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  checkAllUpdates();
}

TEST_P(Aggregation, NeedsNeitherVotesNorBallots) {
  SKIP_WITHOUT("cl_khr_subgroup_non_uniform_arithmetic");
  std::erase(options.target.device->extensions, "cl_khr_subgroup_ballot");
  std::erase(options.target.device->extensions, "cl_khr_subgroup_non_uniform_vote");
  checkAllUpdates();
}

TEST_P(Aggregation, AppendsFromALoopThatWorkItemsLeaveAtDifferentTimes) {
  SKIP_WITHOUT("cl_khr_subgroup_non_uniform_arithmetic");
  std::vector<int> list(1 + 4 * kAllItems);
  build(R"(
    __attribute__((noinline)) void append(global int* list, int value) { list[1 + atomic_inc(list)] = value; }
    kernel void k(global int* list) {
      for (int turn = 0; turn < get_global_id(0) % 5; ++turn) append(list, 10 * get_global_id(0) + turn);
    })")
      .run("k", {.global = {kAllItems}, .local = {kItemsInGroup}}, {buffer(list)});
  std::vector<int> expected;
  for (int item = 0; item < int{kAllItems}; ++item) {
    for (int turn = 0; turn < item % 5; ++turn) expected.push_back(10 * item + turn);
  }
  ASSERT_EQ(list[0], expected.size());
  EXPECT_THAT(std::vector(list.begin() + 1, list.begin() + 1 + list[0]), testing::UnorderedElementsAreArray(expected));
}

TEST_P(Aggregation, SumsFloatsUnderFastMath) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  std::vector<float> sums(2);
  std::vector<float> found(kAllItems);
  build(R"(
    __attribute__((overloadable)) float __spirv_AtomicFAddEXT(global float*, int, int, float);
    kernel void k(global float* sums, global float* found) {
      found[get_global_id(0)] = __spirv_AtomicFAddEXT(sums, 1, 0, 1 + get_global_id(0));
      __spirv_AtomicFAddEXT(sums + 1, 1, 0, 0.5f);
    })",
        "-cl-fast-relaxed-math")
      .run("k", {.global = {kAllItems}, .local = {kItemsInGroup}}, {buffer(sums), buffer(found)});
  std::multimap<Cell, Cell> updates;
  for (std::size_t i = 0; i < kAllItems; ++i) updates.emplace(found[i], static_cast<Cell>(found[i]) + 1 + i);
  EXPECT_TRUE(haveSerialOrder(updates, 0, static_cast<Cell>(sums[0])));
  EXPECT_EQ(sums[1], 0.5F * kAllItems);
}

TEST_P(Aggregation, KeepsALoopOfEachWorkItemsOwnBetweenConditionalAtomics) {
  SKIP_WITHOUT("__opencl_c_atomic_scope_device");
  std::vector out{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
  build(R"(kernel void k(global int* out) {
      int own = 1;
      if (out[10]) atomic_inc(out + 8);
      for (int j = 0; j < (get_local_id(0) & 3); j++) own = own * 3 + j;
      if (out[10]) atomic_inc(out + 9);
      out[get_local_id(0)] = own;
      atomic_add(out + 9, 100);
    })",
        "", takesAnyPart())
      .run("k", {.global = {8}, .local = {8}}, {buffer(out)});
  EXPECT_THAT(out, testing::ElementsAre(1, 3, 10, 32, 1, 3, 10, 32, 8, 808, 1));
}

}  // namespace
}  // namespace ocl2spv::test
