// Kernel arguments that OpenCL lacks arrive with the same bytes in their legal form.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;

constexpr std::array kFour{11, 22, 33, 44};

TEST(ArgumentValues, AnArrayAndAStructWithABoolean) {
  struct Flagged {
    std::int32_t number;
    bool flag;
  };
  std::vector<int> out(2);
  Program::fromSpirv(translateIr(R"(define spir_kernel void @k([4 x i32] %a, {i32, i1} %s, ptr addrspace(1) %out) {
    %third = extractvalue [4 x i32] %a, 2
    %number = extractvalue {i32, i1} %s, 0
    %flag = extractvalue {i32, i1} %s, 1
    %chosen = select i1 %flag, i32 %number, i32 -1
    store i32 %third, ptr addrspace(1) %out
    %next = getelementptr i32, ptr addrspace(1) %out, i32 1
    store i32 %chosen, ptr addrspace(1) %next
    ret void
  })"))
      .run("k", {}, {scalar(kFour), scalar(Flagged{7, true}), buffer(out)});
  EXPECT_THAT(out, ElementsAre(33, 7));
}

TEST(ArgumentValues, AStructByReferenceThatIsIndexedCopiedAndPassedOn) {
  const std::string ir = R"(
    declare spir_func <2 x i32> @_Z6vload2mPU3AS2Ki(i64, ptr addrspace(2))
    define internal spir_func i32 @at(ptr addrspace(2) %p, i32 %i) noinline {
      %place = getelementptr i32, ptr addrspace(2) %p, i32 %i
      %v = load i32, ptr addrspace(2) %place
      ret i32 %v
    }
    define spir_kernel void @k(ptr addrspace(2) byref({[4 x i32]}) align 4 %s, ptr addrspace(1) %out, i32 %i) {
      call void @llvm.memcpy(ptr addrspace(1) %out, ptr addrspace(2) %s, i64 8, i1 false)
      %v = call spir_func i32 @at(ptr addrspace(2) %s, i32 %i)
      %pair = call spir_func <2 x i32> @_Z6vload2mPU3AS2Ki(i64 1, ptr addrspace(2) %s)
      %first = extractelement <2 x i32> %pair, i32 0
      %sum = add i32 %v, %first
      %third = getelementptr i32, ptr addrspace(1) %out, i32 2
      store i32 %sum, ptr addrspace(1) %third
      ret void
    })";
  std::vector<int> out(3);
  Program::fromSpirv(translateIr(ir)).run("k", {}, {scalar(kFour), buffer(out), scalar(3)});
  EXPECT_THAT(out, ElementsAre(11, 22, 44 + 33));
}

TEST(ArgumentValues, OfAKernelThatIsAlsoCalled) {
  const Program program = Program::fromSpirv(translateIr(R"(
    define spir_kernel void @inner([4 x i32] %a, ptr addrspace(1) %out) {
      %v = extractvalue [4 x i32] %a, 1
      store i32 %v, ptr addrspace(1) %out
      ret void
    }
    define spir_kernel void @outer(ptr addrspace(1) %out) {
      call spir_kernel void @inner([4 x i32] [i32 1, i32 2, i32 3, i32 4], ptr addrspace(1) %out)
      ret void
    })"));
  std::vector<int> out(1);
  program.run("inner", {}, {scalar(kFour), buffer(out)});
  EXPECT_EQ(out[0], 22);
  program.run("outer", {}, {buffer(out)});
  EXPECT_EQ(out[0], 2);
}

TEST(ArgumentValues, AGenericPointerIsABuffer) {
  std::vector<int> out(1);
  Program::fromSpirv(
      translateIr(R"(define spir_kernel void @k(ptr addrspace(4) byref([4 x i32]) %a, ptr addrspace(4) %out) {
    %v = load i32, ptr addrspace(4) %a
    store i32 %v, ptr addrspace(4) %out
    ret void
  })"))
      .run("k", {}, {scalar(kFour), buffer(out)});
  EXPECT_EQ(out[0], 11);
}

TEST(ArgumentValues, APackedStructThatMustBeAlignedAfterOneThatNeedNot) {
  const std::array<std::uint8_t, 3> odd{1, 2, 3};
  const std::array<std::uint16_t, 4> fields{1, 500, 7, 0};
  const std::string body = R"(
      %second = extractvalue {i1, i16, i32} %s, 1
      store i16 %second, ptr addrspace(1) %out
      ret void
    })";
  for (const std::string head :
       {"{i1, i16, i32} %s, ptr addrspace(1) %out) {",
        "ptr byval(<{i16, i16, i32}>) align 4 %p, ptr addrspace(1) %out) {\n%s = load {i1, i16, i32}, ptr %p"}) {
    std::vector<std::uint16_t> out(1);
    Program::fromSpirv(translateIr(std::string("define spir_kernel void @k([3 x i8] %odd, ").append(head).append(body)))
        .run("k", {}, {scalar(odd), scalar(fields), buffer(out)});
    EXPECT_THAT(out, ElementsAre(500)) << head;
  }
}

TEST(ArgumentValues, TwoKernelsPassTheirReferencesToOneHelper) {
  std::string ir =
      "define internal spir_func i32 @first(ptr addrspace(2) %p) { %v = load i32, ptr addrspace(2) %p  ret i32 %v }";
  for (const std::string name : {"a", "b"}) {
    ir += "\ndefine spir_kernel void @" + name + R"((ptr addrspace(2) byref([4 x i32]) %s, ptr addrspace(1) %out) {
      %v = call spir_func i32 @first(ptr addrspace(2) %s)
      store i32 %v, ptr addrspace(1) %out
      ret void
    })";
  }
  const Program program = Program::fromSpirv(translateIr(ir));
  for (const char* name : {"a", "b"}) {
    std::vector<int> out(1);
    program.run(name, {}, {scalar(kFour), buffer(out)});
    EXPECT_THAT(out, ElementsAre(11)) << name;
  }
}

}  // namespace
}  // namespace ocl2spv::test
