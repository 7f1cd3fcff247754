// Forms that a GPU's compiler can optimise.
#include <gmock/gmock.h>

#include <algorithm>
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
      "kernel void k(global float* p, int i, int j) { float sums[2][2] = {0}; sums[i][j] = *p; *p = sums[j][i]; }"));
  ASSERT_EQ(module.count(OpStore), 6);
  for (const Instruction& store : module.all(OpStore)) EXPECT_EQ(module.typeOf(store[1])[0], 32);
}

TEST(GpuForms, AnArrayKeepsItsLifetimeUnlessItMustBeDefined) {
  const auto startsWith = [](const std::string& use) {
    return ModuleView(translateIr(R"(define spir_kernel void @k(ptr addrspace(1) %p, i32 %i) {
      %a = alloca [9 x i32]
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

bool hasVariableIndex(const std::string& variable, const std::string& uses, const std::string& attributes = "") {
  const ModuleView module(translateIr("define spir_kernel void @k(ptr addrspace(1) %p, i64 %i) " + attributes +
                                      " {\n %a = alloca " + variable + "\n" + uses + "\n ret void }"));
  const std::uint32_t index = module.all(OpFunctionParameter).back().result;
  return std::ranges::any_of(module.all(OpInBoundsPtrAccessChain),
                             [&](const Instruction& step) { return step[1] == index; });
}

TEST(GpuForms, OnlyAShortArrayOfKnownUsesLosesItsVariableIndex) {
  const std::string cell = "%cell = getelementptr inbounds float, ptr %a, i64 %i\n";
  const std::string write = cell + "store float 1.0, ptr %cell\n";
  EXPECT_FALSE(hasVariableIndex("[4 x float]", write));
  EXPECT_FALSE(hasVariableIndex("{[2 x <2 x float>]}", write));
  EXPECT_FALSE(hasVariableIndex("[4 x float]", write + "call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 8, i1 0)"));
  EXPECT_TRUE(hasVariableIndex("[4 x float]", write + "call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 7, i1 0)"));
  EXPECT_TRUE(hasVariableIndex("[5 x float]", write));
  EXPECT_TRUE(hasVariableIndex("[4 x float]", write, "noinline optnone"));
  EXPECT_TRUE(hasVariableIndex("{[2 x float], i32}", write));
  EXPECT_TRUE(hasVariableIndex("[4 x float]", cell + "store volatile float 1.0, ptr %cell"));
  EXPECT_TRUE(hasVariableIndex("[4 x float]", write + "store i32 1, ptr %a"));
  EXPECT_TRUE(hasVariableIndex("[4 x float]", write + "store ptr %a, ptr addrspace(1) %p"));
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
