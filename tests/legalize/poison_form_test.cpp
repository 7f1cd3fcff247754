// What is only poison in LLVM never becomes undefined behaviour, which a run would seldom show.
#include <gmock/gmock.h>

#include "harness/module_view.h"
#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using enum spv::Op;

bool keepsHint(const std::string& afterSum) {
  const std::string body = "%x = input i32 0\n%sum = add nsw i32 %x, 1\n" + afterSum;
  const ModuleView module(translateIr(kernel(body, "define void @forever() { br label %l l: br label %l }"),
                                      {.target = {.maxSpirvVersion = SpirvVersion{1, 4}}}));
  return module.decoration(module.only(OpIAdd).result, spv::Decoration::NoSignedWrap).has_value();
}

TEST(PoisonForm, AWrapHintStaysWherePoisonWouldBeUndefinedAnyway) {
  const std::string access =
      "%at = getelementptr i32, ptr addrspace(1) %out, i32 %sum\nstore i32 0, ptr addrspace(1) %at";
  EXPECT_TRUE(keepsHint(access));
  EXPECT_TRUE(keepsHint("%more = icmp slt i32 %sum, 9\nbr i1 %more, label %a, label %b\na: br label %b\nb:"));
  EXPECT_TRUE(keepsHint("%q = udiv i32 7, %sum\nkeep i32 %q"));

  EXPECT_FALSE(keepsHint("keep i32 %sum"));
  EXPECT_FALSE(keepsHint("%c = icmp eq i32 %x, 0\n%r = select i1 %c, i32 %sum, i32 1\n%q = udiv i32 7, %r"));
  EXPECT_FALSE(keepsHint("%c = icmp eq i32 %x, 0\nbr i1 %c, label %a, label %b\na:\n" + access + "\nbr label %b\nb:"));
  EXPECT_FALSE(keepsHint("call void @forever()\n" + access));
  EXPECT_FALSE(keepsHint("%f = freeze i32 %sum\n%q = udiv i32 7, %f"));
}

TEST(PoisonForm, ADynamicLaneIndexIsKeptInRangeOnce) {
  const ModuleView module(translateIr(R"(
      define i32 @f(<4 x i32> %v, <3 x i32> %w, i32 %i) {
        %a = extractelement <4 x i32> %v, i32 %i
        %low = and i32 %i, 1
        %b = extractelement <3 x i32> %w, i32 %low
        %c = insertelement <3 x i32> %w, i32 %a, i32 %i
        ret i32 %b
      })"));
  const auto extractions = module.all(OpVectorExtractDynamic);
  EXPECT_EQ(module.constant(module.definition(extractions.at(0)[1])[1]), 3);
  EXPECT_EQ(module.constant(module.definition(extractions.at(1)[1])[1]), 1);
  EXPECT_EQ(module.count(OpBitwiseAnd), 2);
  EXPECT_EQ(module.definition(module.only(OpVectorInsertDynamic)[2]).op, OpSelect);
}

TEST(PoisonForm, OnlyWhatReachesAFreezePays) {
  const ModuleView module(translateIr(kernel(R"(
      %x = input i32 0
      %unrelated = alloca i32
      %wild = lshr i32 %x, %x
      store i32 %wild, ptr %unrelated
      %tame = shl i32 %x, %x
      %frozen = freeze i32 %tame
      keep i32 %frozen)")));
  EXPECT_EQ(module.definition(module.only(OpShiftLeftLogical)[1]).op, OpBitwiseAnd);
  EXPECT_EQ(module.definition(module.only(OpShiftRightLogical)[1]).op, OpLoad);
  EXPECT_EQ(module.count(OpStore), 2);
}

TEST(PoisonForm, DecorationsThatMakePoisonGoBeforeAFreeze) {
  const ModuleView module(translateIr(kernel(R"(
      %x = input i32 0
      %sum = add i32 %x, 1, !spirv.Decorations !{!{i32 4469}}
      %y = sitofp i32 %sum to float
      %product = fmul float %y, %y, !spirv.Decorations !{!{i32 40, i32 3}}
      %frozen = freeze float %product
      keep float %frozen)"),
                                      {.target = {.maxSpirvVersion = SpirvVersion{1, 4}}}));
  EXPECT_FALSE(module.decoration(module.only(OpIAdd).result, spv::Decoration::NoSignedWrap));
  EXPECT_FALSE(module.decoration(module.only(OpFMul).result, spv::Decoration::FPFastMathMode));
}

}  // namespace
}  // namespace ocl2spv::test
