// The fallbacks of group functions in groups of odd sizes and shapes, and in divergent code. Each kernel tells which
// sub-group and lane a work-item is in, so the host's answer holds however the driver divides a group.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "harness/conditions.h"
#include "harness/module_view.h"
#include "harness/runtime.h"
#include "harness/translate.h"
#include "numbers.h"

namespace ocl2spv::test {
namespace {

struct Member {
  Bits input;
  Bits place;  ///< In its work-group, or in its sub-group.
};
using Members = std::vector<Member>;

struct Probe {
  Number type;
  /// Over `x`, the work-item's input.
  std::string expression;
  /// `group` is in the order of its places.
  std::function<Bits(const Member& own, const Members& group)> expected;
};

Bits numberOf(const Number& type, Bits input) {
  return type.isFloat() ? type.fromDouble(static_cast<double>(input % 8)) : input & type.mask();
}

/// `extent` is reduce, scan_inclusive, scan_exclusive or, for clusters of four, clustered.
Probe folding(const std::string& prefix, const std::string& extent, const std::string& operation, const Number& type) {
  const std::string value = std::string("(") + type.name + (type.isFloat() ? ")(x % 8)" : ")x");
  const bool isClustered = extent == "clustered";
  return {type,
          isClustered ? "sub_group_clustered_reduce_" + operation + "(" + value + ", 4)"
                      : prefix + extent + "_" + operation + "(" + value + ")",
          [=](const Member& own, const Members& group) {
            Bits result = type.identity(operation);
            for (const Member& other : group) {
              const bool counts =
                  extent == "reduce" || (isClustered ? other.place / 4 == own.place / 4
                                                     : other.place < own.place + (extent == "scan_inclusive"));
              if (counts) result = type.apply(operation, result, numberOf(type, other.input));
            }
            return result;
          }};
}

/// Sums up each probe over a loop. Its number of turns is `turns` on the device, and `turnsOf` its input on the host.
class Survey {
 public:
  Survey(std::vector<Probe> probes, const std::string& turns, const Options& options) : probes_(std::move(probes)) {
    std::string source = R"(
        __attribute__((overloadable, convergent)) uint work_group_reduce_xor(uint);
        __attribute__((overloadable, convergent)) uint work_group_scan_inclusive_mul(uint);
        __attribute__((noinline)) $LINKAGE void probe(ulong x, global ulong* out) {)";
    source.replace(source.find("$LINKAGE"), 8, options.library ? "" : "static");
    // A sum of no floats may be a zero of either sign.
    for (const Probe& probe : probes_) {
      source +=
          "*out++ += as_" + probe.type.bitsName() + "((" + probe.type.name + ")((" + probe.expression + ") + 0));\n";
    }
    source += R"(}
        kernel void k(global const ulong* in, global ulong* out, uint stride) {
          size_t size = get_local_size(0) * get_local_size(1) * get_local_size(2);
          size_t i = get_group_id(0) * size + get_local_linear_id();
          out += i * stride;
          out[0] = get_sub_group_id(), out[1] = get_sub_group_local_id();
          for (uint turn = 0; turn < )" +
              turns + R"(; ++turn) probe(in[i] + turn, out + 2);
        })";
    module = translateSource(source, {}, options);
  }

  void run(const std::vector<std::size_t>& shape, bool isOfSubGroups, const std::function<Bits(Bits)>& turnsOf) const {
    const std::size_t size = std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
    std::vector<Bits> in(2 * size);
    std::mt19937_64 random(size);
    for (Bits& value : in) value = random() | 1;
    const auto stride = static_cast<std::uint32_t>(probes_.size() + 2);
    std::vector<Bits> out(in.size() * stride);
    NdRange range{.global = shape, .local = shape};
    range.global[0] *= 2;
    if (!program_) program_ = Program::fromSpirv(module, "-cl-std=CL3.0");
    program_->run("k", range, {buffer(std::as_const(in)), buffer(out), scalar(stride)});

    for (std::size_t item = 0; item < in.size(); ++item) {
      std::vector<Bits> expected(probes_.size());
      for (Bits turn = 0; turn < turnsOf(in[item]); ++turn) {
        const auto member = [&](std::size_t one) {
          return Member{in[one] + turn, isOfSubGroups ? out[one * stride + 1] : one % size};
        };
        Members group;
        for (std::size_t other = item - item % size; other < item - item % size + size; ++other) {
          if (turn < turnsOf(in[other]) && (!isOfSubGroups || out[other * stride] == out[item * stride]))
            group.push_back(member(other));
        }
        std::ranges::sort(group, {}, &Member::place);
        for (std::size_t i = 0; i < probes_.size(); ++i) expected[i] += probes_[i].expected(member(item), group);
      }
      for (std::size_t i = 0; i < probes_.size(); ++i) {
        ASSERT_EQ(out[item * stride + 2 + i], expected[i])
            << probes_[i].expression << " in work-item " << item << " of groups of " << testing::PrintToString(shape);
      }
    }
  }

  Words module;

 private:
  std::vector<Probe> probes_;
  mutable std::optional<Program> program_;
};

Options lacking(const std::vector<std::string_view>& prefixes) {
  return {.target = {.device = deviceWithout(prefixes)}};
}

std::vector<Probe> workGroupProbes() {
  const std::string prefix = "work_group_";
  return {folding(prefix, "reduce", "add", kULong),
          folding(prefix, "reduce", "min", kInt),
          folding(prefix, "reduce", "xor", kUInt),
          folding(prefix, "scan_inclusive", "mul", kUInt),
          folding(prefix, "scan_exclusive", "add", kFloat),
          folding(prefix, "scan_exclusive", "max", kLong),
          {kInt, "work_group_any(x % 256 == 1)",
           [](const Member&, const Members& group) {
             return std::ranges::any_of(group, [](const Member& one) { return one.input % 256 == 1; });
           }},
          {kULong, "work_group_broadcast(x, get_local_size(0) - 1, get_local_size(1) - 1, get_local_size(2) - 1)",
           [](const Member&, const Members& group) { return group.back().input; }}};
}

TEST(FallbackShapes, AWorkGroupOfAnySizeAndShape) {
  const Survey survey(workGroupProbes(), "2", lacking({"__opencl_c_work_group_"}));
  EXPECT_EQ(ModuleView(survey.module).count(spv::Op::OpGroupFAdd), 0);
  for (const std::vector<std::size_t>& shape : {std::vector<std::size_t>{1}, {5, 3, 7}, {601}})
    survey.run(shape, false, [](Bits) { return 2; });
}

std::vector<Probe> subGroupProbes() {
  const std::string prefix = "sub_group_non_uniform_";
  return {
      folding(prefix, "reduce", "add", kULong),
      folding(prefix, "scan_exclusive", "min", kChar),
      folding(prefix, "scan_exclusive", "add", kFloat),
      folding(prefix, "scan_inclusive", "mul", kUShort),
      folding(prefix, "reduce", "and", kUInt),
      folding(prefix, "clustered", "xor", kUInt),
      {kInt, "sub_group_elect()",
       [](const Member& own, const Members& group) { return own.place == group.front().place; }},
      {kULong, "sub_group_broadcast_first(x)", [](const Member&, const Members& group) { return group.front().input; }},
      {kULong, "as_ulong(sub_group_ballot(x & 4).xy)", [](const Member&, const Members& group) {
         Bits mask = 0;
         for (const Member& one : group) mask |= (one.input >> 2 & 1) << one.place;
         return mask;
       }}};
}

/// The work-items leave a loop at different times, and some never enter it.
void runDivergently(const Options& options) {
  const Survey survey(subGroupProbes(), "in[i] / 16 % 3", options);
  for (const std::vector<std::size_t>& shape : {std::vector<std::size_t>{43}, {5, 3, 2}})
    survey.run(shape, true, [](Bits input) { return input / 16 % 3; });
}

TEST(FallbackShapes, DivergentSubGroupsWithWhatTheDeviceHas) { runDivergently(lacking({})); }

TEST(FallbackShapes, DivergentSubGroupsWithOnlyTheUniformFunctions) {
  runDivergently(lacking({"cl_khr_subgroup_", "cl_intel_subgroup"}));
}

TEST(FallbackShapes, DivergentSubGroupsInAnExport) {
  SKIP_ON_VULKAN("Vulkan has no linkage");
  SKIP_WITHOUT("cl_khr_subgroup_ballot");
  Options options = lacking({"cl_khr_subgroup_non_uniform_", "cl_khr_subgroup_clustered"});
  options.library = true;
  EXPECT_EQ(ModuleView(Survey(subGroupProbes(), "1", options).module).exports().front(), "probe");
  if (Device::current().isPocl()) GTEST_SKIP() << "its own ballots and shuffles go wrong behind a branch";

  runDivergently(options);
}

TEST(FallbackShapes, WithoutSubGroupsEachWorkItemIsOne) {
  const Options options =
      lacking({"cl_khr_subgroup", "cl_intel_subgroup", "__opencl_c_subgroups", "__opencl_c_work_group_"});
  runDivergently(options);
  const Survey survey(
      {folding("work_group_", "reduce", "add", kUInt),
       {kUInt, "get_sub_group_id()", [](const Member& own, const Members&) { return own.place; }},
       {kUInt, "get_num_sub_groups() + get_sub_group_size()",
        [](const Member&, const Members& group) { return group.size() + 1; }},
       {kULong, "sub_group_barrier(CLK_LOCAL_MEM_FENCE), sub_group_broadcast(x, 0) + sub_group_scan_exclusive_add(x)",
        [](const Member& own, const Members&) { return own.input; }}},
      "1", options);
  EXPECT_FALSE(ModuleView(survey.module).has(spv::Capability::Groups));
  survey.run({5, 3, 2}, false, [](Bits) { return 1; });
}

TEST(FallbackShapes, ReductionsRightBehindABranchNeedNoGathering) {
  const Words module = translateSource(R"(
      kernel void k(global int* out) {
        int id = get_local_id(0), x = out[id];
        if (x > 0) out[id] = sub_group_non_uniform_scan_inclusive_mul(x + 1);
        else out[4 + id] = sub_group_non_uniform_reduce_max(x);
      })",
                                       {}, lacking({"cl_khr_subgroup_non_uniform_"}));
  EXPECT_EQ(ModuleView(module).count(spv::Op::OpSwitch), 0);
  std::vector<std::int32_t> out{2, -7, 4, -3, 0, 0, 0, 0};
  Program::fromSpirv(module).run("k", {.global = {4}, .local = {4}}, {buffer(out)});
  EXPECT_EQ(out, (std::vector<std::int32_t>{3, -7, 15, -3, 0, -3, 0, -3}));
}

TEST(FallbackShapes, TheSubGroupIsWholeAgainAfterALoop) {
  // On Intel's runtime only the call in the loop is a fallback.
  const Words module = translateSource(R"(
      __attribute__((noinline)) static int count(void) { return sub_group_non_uniform_reduce_add(1); }
      kernel void k(global int* out) {
        int id = get_local_id(0), turns = out[id];
        float sum = 0;
        for (int turn = 0; turn < turns; ++turn) sum += sub_group_non_uniform_scan_exclusive_add(1.0f);
        out[id] = sum;
        out[4 + id] = count();
        out[8 + id] = sub_group_elect();
      })",
                                       {}, lacking({}));
  std::vector<std::int32_t> out{3, 2, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0};
  Program::fromSpirv(module).run("k", {.global = {4}, .local = {4}}, {buffer(out)});
  EXPECT_EQ(out, (std::vector<std::int32_t>{0, 2, 0, 5, 4, 4, 4, 4, 1, 0, 0, 0}));
}

TEST(FallbackShapes, EachSubGroupLoopsAsLongAsItNeeds) {
  const Words module = translateSource(R"(
      kernel void k(global int* out) {
        int id = get_local_linear_id(), turns = out[id], sum = 0;
        for (int turn = 0; turn < turns; ++turn) sum += sub_group_non_uniform_reduce_add(1);
        out[id] = sum;
        out[64 + id] = get_sub_group_id();
      })",
                                       {}, lacking({"cl_khr_subgroup_non_uniform_"}));
  std::vector<std::int32_t> turns(128);
  for (int id = 0; id < 64; ++id) turns[id] = (63 - id) / 16 + id % 3;
  std::vector<std::int32_t> out = turns;
  Program::fromSpirv(module).run("k", {.global = {16, 4}, .local = {16, 4}}, {buffer(out)});
  for (int id = 0; id < 64; ++id) {
    int sum = 0;
    for (int other = 0; other < 64; ++other)
      sum += out[64 + other] == out[64 + id] ? std::min(turns[id], turns[other]) : 0;
    EXPECT_EQ(out[id], sum) << id;
  }
}

TEST(FallbackShapes, SubGroupsMayCallAUniformFunctionUnequallyOften) {
  const Words module = translateSource(R"(
      kernel void k(global int* out) {
        int id = get_local_linear_id(), turns = 1 + (get_num_sub_groups() - get_sub_group_id()) % 3, sum = 0;
        for (int turn = 0; turn < turns; ++turn) sum += sub_group_reduce_add(1);
        out[id] = sum - turns * get_sub_group_size();
      })");
  std::vector<std::int32_t> out(64, 1);
  Program::fromSpirv(module).run("k", {.global = {16, 4}, .local = {16, 4}}, {buffer(out)});
  EXPECT_EQ(out, std::vector(64, 0));
}

TEST(FallbackShapes, TwoKernelsShareTheLocalMemory) {
  const Program program = Program::fromSpirv(translateSource(R"(
      __attribute__((noinline)) static uint total(uint x) { return work_group_reduce_add(x); }
      kernel void first(global uint* out) { out[get_local_id(0)] = total(1); }
      kernel void second(global uint* out) { out[get_local_id(0)] = total(total(2)); })",
                                                             {}, lacking({"__opencl_c_work_group_"})));
  for (const auto& [name, expected] : {std::pair{"first", 12U}, {"second", 288U}}) {
    std::vector<std::uint32_t> out(12);
    program.run(name, {.global = {12}, .local = {12}}, {buffer(out)});
    EXPECT_EQ(out, std::vector(12, expected)) << name;
  }
}

TEST(FallbackShapes, AWorkItemThatHasTrappedAddsNothing) {
  const Options options = lacking({"__opencl_c_work_group_", "cl_khr_subgroup_non_uniform_"});
  std::vector<std::uint32_t> out(4);
  Program::fromSpirv(translateSource(R"(
      kernel void k(global uint* out, uint doomed) {
        uint id = get_local_id(0);
        if (id == doomed) __builtin_trap();
        out[id] = work_group_scan_inclusive_add(id + 1) + 100 * sub_group_non_uniform_reduce_mul(id + 2);
      })",
                                     {}, options))
      .run("k", {.global = {4}, .local = {4}}, {buffer(out), scalar(1U)});
  EXPECT_EQ(out, (std::vector<std::uint32_t>{4001, 0, 4004, 4008}));
}

TEST(FallbackShapes, AtomicsOfAllGroupsCount) {
  const Options options = lacking({"cl_ext_float_atomics", "__opencl_c_atomic_"});
  std::vector<std::uint32_t> out(4);
  const NdRange range{.global = {1024}, .local = {16}};
  Program::fromSpirv(translateSource(R"(
      kernel void k(global atomic_uint* count) {
        atomic_fetch_add_explicit(count, 1, memory_order_relaxed, memory_scope_device);
        atomic_fetch_add_explicit((global atomic_float*)count + 1, 2, memory_order_relaxed, memory_scope_device);
        atomic_fetch_min_explicit((global atomic_float*)count + 2, -(float)get_global_id(0), memory_order_relaxed, memory_scope_device);
      })",
                                     {}, options))
      .run("k", range, {buffer(out)});
  Program::fromSpirv(translateSource("kernel void k(global uint* count) { __sync_fetch_and_add(count + 3, 3); }",
                                     {.flags = "-cl-std=CL1.2"}, options))
      .run("k", range, {buffer(out)});
  EXPECT_EQ((std::vector<Bits>{out.begin(), out.end()}),
            (std::vector<Bits>{1024, kFloat.fromDouble(2048), kFloat.fromDouble(-1023), 3072}));
}

}  // namespace
}  // namespace ocl2spv::test
