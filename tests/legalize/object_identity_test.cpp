// A variable in address space 0 has one address, whichever function looks.
#include <gmock/gmock.h>

#include <string>

#include "harness/runtime.h"
#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;

const std::string kTable = R"(
  @table = internal constant [3 x i32] [i32 10, i32 20, i32 30]
  define i1 @isSecond(ptr %pointer) noinline {
    %same = icmp eq ptr %pointer, getelementptr (i32, ptr @table, i32 1)
    ret i1 %same
  })";

TEST(ObjectIdentity, HoldsForParametersResultsAndIntegers) {
  EXPECT_THAT(keptValues(R"(
      %index = input i32 0
      %element = getelementptr i32, ptr @table, i32 %index
      %yes = call i1 @isSecond(ptr %element)
      keep i1 %yes
      %no = call i1 @isSecond(ptr @table)
      keep i1 %no
      %last = call ptr @last()
      %value = load i32, ptr %last
      keep i32 %value
      %distance = call i64 @distance(ptr %last)
      keep i64 %distance)",
                         {1}, kTable + R"(
      define ptr @last() noinline { ret ptr getelementptr (i32, ptr @table, i32 2) }
      define i64 @distance(ptr %pointer) noinline {
        %address = ptrtoint ptr %pointer to i64
        %distance = sub i64 %address, ptrtoint (ptr @table to i64)
        ret i64 %distance
      })"),
              ElementsAre(1, 0, 30, 8));
}

TEST(ObjectIdentity, HoldsBetweenPrivateAndGenericPointers) {
  EXPECT_THAT(keptValues(R"(
      %generic = call ptr addrspace(4) @second()
      %private = addrspacecast ptr addrspace(4) %generic to ptr
      %same = call i1 @isSecond(ptr %private)
      keep i1 %same)",
                         {0}, kTable + R"(
      define ptr addrspace(4) @second() noinline {
        ret ptr addrspace(4) addrspacecast (ptr getelementptr (i32, ptr @table, i32 1) to ptr addrspace(4))
      })"),
              ElementsAre(1));
}

TEST(ObjectIdentity, IsRefusedWhereTheAddressLeavesTheWorkItem) {
  expectRefusal(kernel("keep ptr @table", kTable), Code::UnsupportedConstruct,
                {"kernel k", "table", "address space 0"});
}

}  // namespace
}  // namespace ocl2spv::test
