#include <cstdio>
#include <string>
#include <vector>

#include "fixture.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

/// Runs a kernel that stores what printf returned, and gives what it printed.
std::string printedBy(const std::string& source, const Clang& clang) {
  const Program program = buildSource(source, clang);
  std::vector<int> result{99};
  testing::internal::CaptureStdout();
  program.run("k", {}, {buffer(result), scalar(-3)});
  std::fflush(stdout);
  std::string printed = testing::internal::GetCapturedStdout();
  EXPECT_TRUE(result[0] == 0 || Device::current().isIntel()) << result[0];  // ReturnsZero names the fault.
  return printed;
}

constexpr const char* kKernel = R"(
kernel void k(global int* result, int n) {
  printf("plain\n");
  *result = printf("%d %u %hhd %hu %ld %c %s|%.2f|%v2hd|%v4hlx|%.1v3hlf\n", n, (uchar)n, (char)n, (ushort)n, n * 10000000000L, 'x',
                   "text", n * 0.25f, (short2)((short)-n, 4), (int4)(1, 10, 255, -n), (float3)((float)n, 0.5f, 2));
})";

std::string expectedText() { return "plain\n-3 253 -3 65533 -30000000000 x text|-0.75|3,4|1,a,ff,3|-3.0,0.5,2.0\n"; }

TEST(Printing, ReturnsZero) {
  if (Device::current().isIntel()) GTEST_SKIP() << "Intel's runtime returns the number of characters, from source too";
  EXPECT_EQ(printedBy(R"(kernel void k(global int* result, int n) { *result = printf("%d\n", n); })", {}), "-3\n");
}

TEST(Printing, NegativeLanesOfAShortVector) {
  if (Device::current().isMesa()) GTEST_SKIP() << "Mesa prints them as unsigned, from source too";
  EXPECT_EQ(
      printedBy(R"(kernel void k(global int* result, int n) { *result = printf("%v2hd\n", (short2)((short)n, 4)); })",
                {}),
      "-3,4\n");
}

TEST(Printing, FromOpenClC) { EXPECT_EQ(printedBy(kKernel, {}), expectedText()); }

TEST(Printing, FromOldUnoptimisedBitcode) {
  EXPECT_EQ(printedBy(kKernel, {.version = 14, .flags = "-O0"}), expectedText());
}

TEST(Printing, FromCxxForOpenCl) { EXPECT_EQ(printedBy(kKernel, {.flags = "-cl-std=clc++2021"}), expectedText()); }

TEST(Printing, FromATemplateThatDoesNotPromote) {
  const std::string declaration = R"(
    template <typename... Values> int __spirv_ocl_printf(constant const char* format, Values... values);
    #define printf __spirv_ocl_printf
  )";
  EXPECT_EQ(printedBy(declaration + kKernel, {.flags = "-cl-std=clc++2021"}), expectedText());
}

TEST(Printing, FromStringsInGlobalMemory) {
  const Program program = Program::fromSpirv(translateIr(R"(
      @format = private addrspace(1) constant [7 x i8] c"%s=%d\0A\00"
      @name = private addrspace(1) constant [2 x i8] c"n\00"
      declare spir_func i32 @printf(ptr addrspace(1), ...)
      define spir_kernel void @k(i32 %n) {
        call spir_func i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) @format, ptr addrspace(1) @name, i32 %n)
        ret void
      })"));
  testing::internal::CaptureStdout();
  program.run("k", {}, {scalar(12)});
  std::fflush(stdout);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "n=12\n");
}

}  // namespace
}  // namespace ocl2spv::test
