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
  SKIP_WITHOUT(kGenericPointers);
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

}  // namespace
}  // namespace ocl2spv::test
