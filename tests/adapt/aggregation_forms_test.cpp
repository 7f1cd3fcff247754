// Which atomics are aggregated, and what is said of the others.
#include <gmock/gmock.h>

#include <string>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::HasSubstr;

constexpr const char* kHead = R"(
  __attribute__((noinline)) int ownId(void) { return get_local_id(0); }
  __attribute__((noinline)) int sign(int x) { if (x < 0) return -1; return x > 0; }
  __attribute__((noinline)) void bump(global int* p) { atomic_inc(p); }
  kernel void k(global int* p, global const int* in, int n) { const int i = get_global_id(0);
)";

std::string remarksOn(const std::string& body, const char* flags, const Target& target = {}) {
  const Result result = tryTranslate(compile(kHead + body + "}", {.flags = flags}),
                                     {.target = target, .aggregateAtomics = true, .remarks = true});
  requireValid(result.words, target);
  const ModuleView module(result.words);
  const bool usesSubGroups =
      module.has(spv::Capability::GroupNonUniformArithmetic) || module.has(spv::Capability::Groups);
  EXPECT_EQ(usesSubGroups, result.diagnostics.empty()) << body;
  return buildLog(result.diagnostics);
}

TEST(AggregationForms, TakesAddressesThatCannotDiffer) {
  for (const char* flags : {"-O0", "-O2"}) {
    for (const char* body :
         {"atomic_add(p + get_group_id(0) * n, i);", "atomic_inc(p + in[n]);", "if (i < n) bump(p + sign(n));",
          "for (int j = 0; j < n; ++j) if (in[i] > j) atomic_inc(p + j);",
          "for (int j = i; j < n; j += 64) atomic_max(p + 1, in[j]);",
          "if (i < n) { global int* q = p + n; atomic_or(q, i); }", "atomic_dec(p + get_sub_group_id());"}) {
      EXPECT_EQ(remarksOn(body, flags), "") << flags << ": " << body;
    }
  }
}

TEST(AggregationForms, LeavesAddressesThatMayDiffer) {
  for (const char* flags : {"-O0", "-O2"}) {
    for (const char* body :
         {"atomic_inc(p + in[i]);", "bump(p); bump(p + i);", "atomic_inc(p + ownId());", "atomic_inc(p + sign(i));",
          "int j = 0; if (in[i]) j = in[1]; atomic_inc(p + j);", "int j = 0; while (in[j] < i) ++j; atomic_inc(p + j);",
          "int last; for (int j = 0; j < n; ++j) if (in[j] < i) last = j; atomic_inc(p + last);",
          "int own[2] = {0, 0}; own[n] = i; atomic_inc(p + own[in[0]]);", "atomic_inc(p + atomic_xchg(p + 1, 3));"}) {
      EXPECT_THAT(remarksOn(body, flags), HasSubstr("note: in ")) << flags << ": " << body;
    }
  }
}

TEST(AggregationForms, SaysWhyNot) {
  const Target uniformOnly{.environment = Environment::OpenCL21};
  EXPECT_EQ(remarksOn("if (n > 0) atomic_min(p, i);", "", uniformOnly), "");
  EXPECT_THAT(remarksOn("if (i > 0) bump(p);", "", uniformOnly), HasSubstr("not all work-items may reach it"));
  EXPECT_THAT(remarksOn("if (i > n) __builtin_trap(); bump(p);", "", uniformOnly),
              HasSubstr("not all work-items may reach it"));
  EXPECT_THAT(remarksOn("atomic_xor(p, i);", "", uniformOnly), HasSubstr("cl_khr_subgroup_non_uniform_arithmetic"));
  EXPECT_THAT(remarksOn("bump(p);", "", {.environment = Environment::OpenCL12}), HasSubstr("no sub-groups [remark]"));
  EXPECT_THAT(remarksOn("atomic_fetch_add((global atomic_int*)p, 1);", "-g"),
              testing::ContainsRegex("test.cl:6:[0-9]+: note: .* it is not relaxed"));
  EXPECT_THAT(remarksOn("atomic_fetch_add_explicit((global atomic_float*)p, 1.0f, memory_order_relaxed);", ""),
              HasSubstr("fast math"));
}

TEST(AggregationForms, KeepsTheScopeAndIsSilentUnlessAsked) {
  const std::string bitcode = compile(R"(kernel void k(global atomic_int* p, global int* q) {
    atomic_fetch_sub_explicit(p, 2, memory_order_relaxed, memory_scope_work_group);
    atomic_inc(q + get_global_id(0));
  })");
  const Result result = tryTranslate(bitcode, {.aggregateAtomics = true});
  EXPECT_EQ(buildLog(result.diagnostics), "");
  const ModuleView module(result.words);
  EXPECT_EQ(module.constant(module.only(spv::Op::OpAtomicISub)[1]), static_cast<unsigned>(spv::Scope::Workgroup));
  EXPECT_EQ(module.count(spv::Op::OpGroupNonUniformIAdd), 1);  // No scan, since the result is not used.
  EXPECT_FALSE(ModuleView(translateIr(bitcode)).has(spv::Capability::GroupNonUniformArithmetic));
}

TEST(AggregationForms, LeavesAHelperThatTwoArmsGiveDifferentAddresses) {
  EXPECT_THAT(remarksOn("if (i < 3) bump(p); else bump(p + 1);", "-O0"), HasSubstr("address"));
}

TEST(AggregationForms, LeavesAnAtomicThatAFenceOrders) {
  for (const char* body :
       {"p[i] = 1; atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device); bump(p);",
        "bump(p); atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);"}) {
    EXPECT_THAT(remarksOn(body, "-O2"), HasSubstr("fence")) << body;
  }
}

}  // namespace
}  // namespace ocl2spv::test
