// Formats and %s arguments of printf that are chosen at run time.
#include <spirv/unified1/OpenCL.std.h>

#include <cstdio>
#include <string>
#include <vector>

#include "fixture.h"
#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

/// What the kernel k(int n) prints for n = 0, 1, 2 and 3.
std::string printedBy(const std::string& ir) {
  const Program program = buildIr(ir);
  testing::internal::CaptureStdout();
  for (int n = 0; n < 4; ++n) {
    program.run("k", {}, {scalar(n)});
    std::fflush(stdout);
  }
  return testing::internal::GetCapturedStdout();
}

void expectPrinted(const std::string& source, const std::string& text) {
  for (const Clang& clang : {Clang{}, Clang{.flags = "-O0 -g"}, Clang{.version = 14}}) {
    EXPECT_EQ(printedBy(compile(source, clang)), text) << clang.version << ' ' << clang.flags;
  }
}

TEST(ChosenStrings, FormatsThatDisagreeOnTheirArguments) {
  EXPECT_EQ(printedBy(R"(
    @first = private addrspace(2) constant [7 x i8] c"%d %s\0A\00"
    @second = private addrspace(2) constant [8 x i8] c"%%s %d\0A\00"
    @even = private addrspace(2) constant [5 x i8] c"even\00"
    @empty = private addrspace(2) constant [1 x i8] zeroinitializer
    declare spir_func i32 @printf(ptr addrspace(2), ...)
    define spir_kernel void @k(i32 %n) {
      %odd = trunc i32 %n to i1
      %low = icmp ult i32 %n, 3
      %format = select i1 %low, ptr addrspace(2) @first, ptr addrspace(2) @second
      %word = select i1 %odd, ptr addrspace(2) @empty, ptr addrspace(2) @even
      call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %format, i32 %n, ptr addrspace(2) %word)
      ret void
    })"),
            "0 even\n1 \n2 even\n%s 3\n");
}

TEST(ChosenStrings, InASwitchAndInTables) {
  expectPrinted(R"(
    constant char* constant colours[] = {"red", "green", "blue", "grey"};
    kernel void k(int n) {
      constant char* name;
      switch (n) {
        case 0: name = "zero"; break;
        case 1: name = "one"; break;
        case 2: name = "two"; break;
        case 3: name = "three"; break;
        default: name = "many";
      }
      constant char* sizes[] = {"S", "M", "L", "XL"};
      printf("%s,", name);
      printf("%s,%3s\n", colours[n], sizes[3 - n]);
    })",
                "zero,red, XL\none,green,  L\ntwo,blue,  M\nthree,grey,  S\n");
}

TEST(ChosenStrings, ThroughHelpers) {
  expectPrinted(R"(
    __attribute__((noinline)) constant char* parity(int n) { return n % 2 ? "odd" : "even"; }
    __attribute__((noinline)) void show(constant char* format, int n, constant char* word) { printf(format, n, word); }
    kernel void k(int n) {
      show("%d is %s", n, parity(n));
      show(n < 2 ? " < %d%s" : " >= %d%s", 2, "\n");
    })",
                "0 is even < 2\n1 is odd < 2\n2 is even >= 2\n3 is odd >= 2\n");
}

TEST(ChosenStrings, AtOffsets) {
  expectPrinted(R"(
    constant char days[4][12] = {"Mon", "Tue", "Wednesday", "Thu"};
    kernel void k(int n) {
      printf(&"skip: %s %s "[6], &"constant"[3], &"abcd"[n]);
      constant char* rest = "wxyz";
      for (int i = 0; i < n; ++i) rest += i % 2;
      printf("%s %s\n", days[n], rest);
    })",
                "stant abcd Mon wxyz\nstant bcd Tue wxyz\nstant cd Wednesday xyz\nstant d Thu xyz\n");
}

/// Debug information is made of extended instructions too, but has none with this number.
std::vector<Instruction> printCalls(const ModuleView& view) {
  std::vector<Instruction> calls = view.all(spv::Op::OpExtInst);
  std::erase_if(calls, [](const Instruction& call) { return call.operands[1] != OpenCLLIB::Printf; });
  return calls;
}

TEST(ChosenStrings, ManyInOneCallGrowLinearly) {
  constexpr int kStrings = 24;
  std::string format;
  std::string arguments;
  std::string expected;
  for (int i = 0; i < kStrings; ++i) {
    format += "%s%d";
    arguments += ", n == " + std::to_string(i % 4) + " ? \"+\" : \"-\", " + std::to_string(i);
  }
  for (int n = 0; n < 4; ++n) {
    for (int i = 0; i < kStrings; ++i) expected += (n == i % 4 ? "+" : "-") + std::to_string(i);
    expected += ".\n";
  }
  const std::string ir = compile("kernel void k(int n) { printf(\"" + format + ".\\n\"" + arguments + "); }");
  EXPECT_EQ(printedBy(ir), expected);
  if (Device::current().isVulkan()) return;
  EXPECT_EQ(printCalls(ModuleView(translateIr(ir))).size(), 2 * kStrings);
}

TEST(ChosenStrings, FromTheHostStayAsTheyAre) {
  SKIP_ON_VULKAN("only literals can be printed");
  const ModuleView view(translateSource(R"(
    kernel void k(int n, constant char* given) { printf("%s\n", n ? given : "none"); })"));
  const auto calls = printCalls(view);
  ASSERT_EQ(calls.size(), 1);
  EXPECT_EQ(view.definition(calls[0].operands.back()).op, spv::Op::OpSelect);
}

TEST(ChosenStrings, OneVariableThatHoldsManyInTurnCostsNoCopies) {
  constexpr int kSteps = 60;
  std::string source = "kernel void k(int n) { constant char* text;";
  for (int i = 0; i < kSteps; ++i) {
    source += "text = \"" + std::to_string(i) + "\"; if (n == " + std::to_string(i) + ") printf(\"%s.\", text);";
  }
  const std::string ir = compile(source + "}", {.flags = "-O0"});
  EXPECT_EQ(printedBy(ir), "0.1.2.3.");
  if (Device::current().isVulkan()) return;
  EXPECT_EQ(printCalls(ModuleView(translateIr(ir))).size(), kSteps);
}

TEST(ChosenStrings, InGlobalMemoryAtAnOffset) {
  EXPECT_EQ(printedBy(R"(
      @format = private addrspace(2) constant [4 x i8] c"%s.\00"
      @text = private addrspace(1) constant [6 x i8] c"hello\00"
      declare spir_func i32 @printf(ptr addrspace(2), ...)
      define spir_kernel void @k(i32 %n) {
        %rest = getelementptr i8, ptr addrspace(1) @text, i32 %n
        call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, ptr addrspace(1) %rest)
        ret void
      })"),
            "hello.ello.llo.lo.");
}

TEST(ChosenStrings, ThatCannotBeToldGetAWarning) {
  for (const std::string source :
       {"kernel void k(constant char* given) { printf(\"%s\", given); }",
        "constant char pool[2000] = \"a\"; kernel void k(int n) { printf(\"%s\", pool + n); }"}) {
    EXPECT_THAT(buildLog(tryTranslate(compile(source)).diagnostics),
                testing::HasSubstr("warning: in kernel k: a string of printf"));
  }
}

}  // namespace
}  // namespace ocl2spv::test
