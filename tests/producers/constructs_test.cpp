// Constructs of other front ends that core SPIR-V can say in another way.
#include <gmock/gmock.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/runtime.h"
#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;

std::uint64_t bitsOfFloat(float value) { return std::bit_cast<std::uint32_t>(value); }

TEST(LateAllocas, OneInALoopIsAVariableIfNoAddressOutlivesItsTurn) {
  EXPECT_THAT(keptValues(R"(
      %count = input i32 0
      br label %loop
      loop:
      %turn = phi i32 [0, %entry], [%next, %loop]
      %sum = phi i32 [0, %entry], [%more, %loop]
      %pair = alloca [2 x i32]
      store i32 %turn, ptr %pair
      %second = getelementptr i32, ptr %pair, i32 1
      store i32 100, ptr %second
      %odd = and i32 %turn, 1
      %chosen = getelementptr i32, ptr %pair, i32 %odd
      %value = load i32, ptr %chosen
      %more = add i32 %sum, %value
      %next = add i32 %turn, 1
      %again = icmp ult i32 %next, %count
      br i1 %again, label %loop, label %done
      done:
      keep i32 %more)",
                         {5}),
              ElementsAre(0 + 100 + 2 + 100 + 4));
}

constexpr std::string_view kSquaresInArray = R"(
      %array = alloca i64, i32 %length
      br label %fill
      fill:
      %i = phi i32 [0, %entry], [%next, %fill]
      %wide = zext i32 %i to i64
      %square = mul i64 %wide, %wide
      %cell = getelementptr i64, ptr %array, i32 %i
      store volatile i64 %square, ptr %cell
      %next = add i32 %i, 1
      %again = icmp ult i32 %next, %length
      br i1 %again, label %fill, label %done
      done:
      %at = getelementptr i64, ptr %array, i32 %place
      %value = load volatile i64, ptr %at
      keep i64 %value)";

TEST(LateAllocas, ALengthMayBeASpecialisationConstant) {
  const Program program = Program::unbuilt(
      translateIr(kernel("%place = input i32 0\n%length = call i32 @_Z20__spirv_SpecConstantii(i32 7, i32 2)" +
                             std::string(kSquaresInArray),
                         "declare i32 @_Z20__spirv_SpecConstantii(i32, i32)")));
  const cl_int length = 40;
  check(clSetProgramSpecializationConstant(program.handle(), 7, sizeof length, &length), "specialise");
  program.build();
  Longs out(1);
  program.run("k", {}, {buffer(Longs{33}), buffer(out)});
  EXPECT_THAT(out, ElementsAre(33 * 33));
}

TEST(LateAllocas, ALengthOfRunTimeGrowsTheStack) {
  if (!Device::current().isIntel()) GTEST_SKIP() << "only Intel's runtime has SPV_INTEL_variable_length_array";
  EXPECT_THAT(keptValues("%place = input i32 0\n%length = input i32 1\n%mark = call ptr @llvm.stacksave()" +
                             std::string(kSquaresInArray) + "\ncall void @llvm.stackrestore(ptr %mark)",
                         {21, 30}),
              ElementsAre(21 * 21));
}

TEST(AddressSpaces, ThoseOfUsmAreGlobal) {
  EXPECT_THAT(keptValues(R"(
      %device = addrspacecast ptr addrspace(1) %in to ptr addrspace(5)
      %host = addrspacecast ptr addrspace(5) %device to ptr addrspace(6)
      %second = getelementptr i64, ptr addrspace(6) %host, i32 1
      %value = load i64, ptr addrspace(6) %second
      keep i64 %value)",
                         {1, 22}),
              ElementsAre(22));
}

TEST(AddressSpaces, AVariableInTheGenericSpaceIsGlobal) {
  SKIP_WITHOUT(kGlobalVariables);
  EXPECT_THAT(keptValues(R"(
      %step = input i64 0
      %old = load i64, ptr addrspace(4) @counter
      %new = add i64 %old, %step
      store i64 %new, ptr addrspace(4) @counter
      %again = load volatile i64, ptr addrspace(4) @counter
      keep i64 %again)",
                         {2}, "@counter = addrspace(4) global i64 40"),
              ElementsAre(42));
}

TEST(AddressSpaces, AKernelMayTakeARawAddress) {
  std::vector<int> cells{0, 5};
  Program::fromSpirv(translateIr(R"(
      define spir_kernel void @k(ptr %raw) {
        %to = addrspacecast ptr %raw to ptr addrspace(1)
        %again = addrspacecast ptr %raw to ptr addrspace(1)
        %from = getelementptr i32, ptr addrspace(1) %again, i32 1
        %value = load i32, ptr addrspace(1) %from
        store i32 %value, ptr addrspace(1) %to
        ret void
      })"))
      .run("k", {}, {buffer(cells)});
  EXPECT_THAT(cells, ElementsAre(5, 5));
}

TEST(Accuracy, FpBuiltinsAreThePlainOperations) {
  const Longs kept = keptValues(R"(
      %a = input float 0
      %b = input float 1
      %quotient = call float @llvm.fpbuiltin.fdiv.f32(float %a, float %b) "fpbuiltin-max-error"="2.5"
      keep float %quotient
      %root = call float @llvm.fpbuiltin.sqrt.f32(float %a) "fpbuiltin-max-error"="3.0"
      keep float %root
      %power = call float @llvm.fpbuiltin.pow.f32(float %a, float %b)
      keep float %power)",
                                {bitsOfFloat(9), bitsOfFloat(2)}, R"(
      declare float @llvm.fpbuiltin.fdiv.f32(float, float)
      declare float @llvm.fpbuiltin.sqrt.f32(float)
      declare float @llvm.fpbuiltin.pow.f32(float, float))");
  const auto floatAt = [&](std::size_t index) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(kept.at(index)));
  };
  EXPECT_FLOAT_EQ(floatAt(0), 4.5F);
  EXPECT_FLOAT_EQ(floatAt(1), 3);
  EXPECT_NEAR(floatAt(2), 81, 1e-3);
}

TEST(DirectedRounding, ConversionsFollowTheirMode) {
  std::string body = "%n = input i32 0\n%x = input float 1\n";
  for (const std::string mode : {"towardzero", "upward", "downward"}) {
    const std::string manner =
        ", metadata !\"round." + mode + "\", metadata !\"fpexcept.ignore\") strictfp\nkeep float %" + mode;
    body.append("%" + mode)
        .append("0 = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %n")
        .append(manner + "0\n");
    body.append("%" + mode)
        .append("1 = call float @llvm.experimental.constrained.rint.f32(float %x")
        .append(manner + "1\n");
  }
  const auto justBeyond = static_cast<std::uint32_t>(-((1 << 25) + 1));
  EXPECT_THAT(keptValues(body, {justBeyond, bitsOfFloat(2.25F)}),
              ElementsAre(bitsOfFloat(-0x1p25F), bitsOfFloat(2), bitsOfFloat(-0x1p25F), bitsOfFloat(3),
                          bitsOfFloat(-0x1p25F - 4), bitsOfFloat(2)));
}

TEST(Terminations, AnAbortEndsItsWorkItem) {
  const std::string body = R"(
      %fate = input i32 0
      keep i32 1
      call spir_func void @mayAbort(i32 %fate)
      keep i32 2)";
  const std::string helper = R"(
      declare spir_func void @_Z16__spirv_AbortKHRj(i32)
      define internal spir_func void @mayAbort(i32 %fate) noinline {
        %ends = trunc i32 %fate to i1
        br i1 %ends, label %stop, label %done
      stop:
        call spir_func void @_Z16__spirv_AbortKHRj(i32 7)
        br label %done
      done:
        ret void
      })";
  EXPECT_THAT(keptValues(body, {0}, helper), ElementsAre(1, 2));
  EXPECT_THAT(keptValues(body, {1}, helper), ElementsAre(1, 0));
}

TEST(WrappedValues, AShuffleMovesEveryByte) {
  SKIP_WITHOUT("cl_khr_subgroup_shuffle");
  constexpr std::size_t kItems = 8;
  constexpr std::size_t kSize = 7;
  Bytes bytes(kItems * kSize);
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = i;
  Program::fromSpirv(translateIr(R"(
      %class = type { [7 x i8] }
      declare spir_func i64 @_Z13get_global_idj(i32)
      declare spir_func void @_Z33__spirv_GroupNonUniformShuffleXorI5ClassET_jS1_j(ptr sret(%class), i32, ptr byval(%class), i32)
      define spir_kernel void @k(ptr addrspace(1) %all) {
        %own = alloca %class
        %other = alloca %class
        %id = call spir_func i64 @_Z13get_global_idj(i32 0)
        %at = getelementptr %class, ptr addrspace(1) %all, i64 %id
        %mine = load %class, ptr addrspace(1) %at
        store %class %mine, ptr %own
        call spir_func void @_Z33__spirv_GroupNonUniformShuffleXorI5ClassET_jS1_j(ptr sret(%class) %other, i32 3, ptr byval(%class) %own, i32 1)
        %theirs = load %class, ptr %other
        store %class %theirs, ptr addrspace(1) %at
        ret void
      })"))
      .run("k", {.global = {kItems}, .local = {kItems}}, {buffer(bytes)});
  for (std::size_t i = 0; i < bytes.size(); ++i) EXPECT_EQ(bytes[i], (((i / kSize) ^ 1) * kSize) + (i % kSize)) << i;
}

}  // namespace
}  // namespace ocl2spv::test
