// Forms that a GPU's compiler can optimise.
#include <gmock/gmock.h>

#include <string>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using enum spv::Op;

const std::string kRestricted =
    "static void twice(global int* restrict to, global const int* restrict from) { *to = 2 * *from; }\n";

TEST(GpuForms, APrivateArrayIsClearedByElement) {
  const ModuleView module(translateSource(
      "kernel void k(global float* p, int i) { float sums[4] = {0}; sums[i] = *p; *p = sums[(int)p[1]]; }"));
  ASSERT_EQ(module.count(OpStore), 6);
  for (const Instruction& store : module.all(OpStore)) EXPECT_EQ(module.typeOf(store[1])[0], 32);
}

TEST(GpuForms, AnArrayKeepsItsLifetimeUnlessItMustBeDefined) {
  const auto startsWith = [](const std::string& use) {
    return ModuleView(translateIr(R"(define spir_kernel void @k(ptr addrspace(1) %p, i32 %i) {
      %a = alloca [4 x i32]
      call void @llvm.lifetime.start.p0(ptr %a)
      %cell = getelementptr i32, ptr %a, i32 %i
      %v = load i32, ptr %cell
      %w = )" + use + R"(
      store i32 %w, ptr addrspace(1) %p
      ret void
    })"))
        .count(OpLifetimeStart);
  };
  EXPECT_EQ(startsWith("add i32 %v, 1"), 1);
  EXPECT_EQ(startsWith("freeze i32 %v"), 0);
}

TEST(GpuForms, AnUnsetValueStaysUnset) {
  const ModuleView module(translateIr(R"(define spir_kernel void @k(ptr addrspace(1) %p, i32 %n) {
    entry: %c = icmp eq i32 %n, 0
           br i1 %c, label %set, label %join
    set:   br label %join
    join:  %v = phi i32 [ undef, %entry ], [ %n, %set ]
           store i32 %v, ptr addrspace(1) %p
           ret void
    })"));
  EXPECT_EQ(module.count(OpUndef), 1);
}

TEST(GpuForms, ScopesAndAssumptionsStayOnlyWhereGranted) {
  const std::string bitcode =
      compile(kRestricted +
              "kernel void k(global int* a, global int* b, int n) { __builtin_assume(n > 0); twice(a + n / 4, b); }");
  EXPECT_THAT(ModuleView(translateIr(bitcode)).extensions(), testing::IsEmpty());
  const ModuleView module(
      translateIr(bitcode, granting({"SPV_INTEL_memory_access_aliasing", "SPV_KHR_expect_assume"})));
  EXPECT_EQ(module.count(OpAssumeTrueKHR), 1);
  const Instruction load = module.only(OpLoad);
  const Instruction store = module.only(OpStore);
  // What one is in, the other is apart from.
  EXPECT_EQ(module.definition(load[3]).operands, module.definition(store[5]).operands);
  EXPECT_EQ(module.definition(load[4]).operands, module.definition(store[4]).operands);
  EXPECT_NE(module.definition(load[3]).operands, module.definition(load[4]).operands);
}

TEST(GpuForms, AScopeThatStartsInALoopPromisesNothing) {
  const ModuleView module(translateSource(
      kRestricted +
          "kernel void k(global int* a, global int* b, int n) { for (int i = 0; i < n; ++i) twice(a + i, b + i); }",
      {}, granting({"SPV_INTEL_memory_access_aliasing"})));
  EXPECT_EQ(module.only(OpLoad)[1] & static_cast<unsigned>(spv::MemoryAccessMask::NoAliasINTELMask), 0);
}

}  // namespace
}  // namespace ocl2spv::test
