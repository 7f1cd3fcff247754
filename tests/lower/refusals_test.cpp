#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string kernel(const std::string& body, const std::string& rest = "") {
  return "define spir_kernel void @k(ptr addrspace(1) %p, i32 %n) {\nentry:\n" + body + "\nret void\n}\n" + rest;
}

TEST(Refusals, InlineAssembly) {
  const Diagnostic error = expectRefusal(kernel(R"(call void asm sideeffect "nop", ""())"), Code::UnsupportedConstruct,
                                         {"kernel k", "inline assembly"});
  EXPECT_EQ(error.function, "k");
  EXPECT_THAT(format(error), HasSubstr("test.ll"));
}

TEST(Refusals, UnknownAddressSpace) {
  expectRefusal(
      kernel("%q = addrspacecast ptr addrspace(1) %p to ptr addrspace(12)\nstore i32 1, ptr addrspace(12) %q"),
      Code::UnsupportedConstruct, {"kernel k", "address space 12"});
  expectRefusal("define spir_kernel void @k(ptr addrspace(7) %p) { ret void }", Code::UnsupportedConstruct,
                {"kernel k", "address space 7"});
}

TEST(Refusals, RecursionNamesItsCycle) {
  expectRefusal(kernel("call void @a()", R"(
      define void @a() { call void @b() ret void }
      define void @b() { call void @a() ret void })"),
                Code::Recursion, {"a -> b -> a"});
  expectRefusal("define void @self() { call void @self() ret void }", Code::Recursion, {"self -> self"});
}

TEST(Refusals, ADiamondOfCallsIsNoRecursion) {
  const ModuleView module(translateIr(kernel("call void @a()\ncall void @b()", R"(
      define void @a() { call void @c() ret void }
      define void @b() { call void @c() ret void }
      define void @c() { ret void })")));
  EXPECT_EQ(module.count(spv::Op::OpFunction), 4U);
}

TEST(Refusals, CallThatDoesNotMatchItsFunction) {
  expectRefusal(kernel("call void @f(i32 1)", "define void @f(float %x) { ret void }"), Code::InvalidIr,
                {"kernel k calls f", "do not match"});
}

TEST(Refusals, UndefinedSymbolsAreImportsOnlyInALibrary) {
  const std::string ir = kernel("call void @helper()\n%v = load i32, ptr addrspace(1) @shared",
                                "declare void @helper()\n@shared = external addrspace(1) global i32");
  expectRefusal(ir, Code::UndefinedSymbol, {"kernel k calls helper", "--library", "-fgnu89-inline"});
  expectRefusal(ir, Code::UndefinedSymbol, {"variable shared"});
  const ModuleView library(translateIr(ir, {.library = true}, {.imports = {"helper", "shared"}}));
  EXPECT_THAT(library.imports(), testing::UnorderedElementsAre("helper", "shared"));
}

TEST(Refusals, AllUnsupportedCallsAreReportedOnceEach) {
  const Result result = tryTranslate(kernel("%a = call i32 @one()\n%b = call i32 @two(i32 %a)\n%c = call i32 @one()",
                                            "declare i32 @one()\ndeclare i32 @two(i32)"));
  EXPECT_FALSE(result.ok());
  EXPECT_THAT(result.diagnostics, ElementsAre(testing::Field(&Diagnostic::message, HasSubstr("calls one")),
                                              testing::Field(&Diagnostic::message, HasSubstr("calls two"))));
}

TEST(Refusals, CarryTheSourceLine) {
  const std::string bitcode = compile("void missing(void);\nkernel void k() {\n  missing();\n}", {.flags = "-g -O0"});
  const Diagnostic error = expectRefusal(bitcode, Code::UndefinedSymbol, {"kernel k calls missing"});
  EXPECT_THAT(error.file, HasSubstr("test.cl"));
  EXPECT_EQ(error.line, 3U);
  EXPECT_EQ(error.column, 3U);
}

TEST(Refusals, MemoryThatSpirvCannotDescribe) {
  expectRefusal(kernel("store i32 1, ptr addrspace(2) @c", "@c = addrspace(2) constant i32 0"),
                Code::UnsupportedConstruct, {"constant address space"});
  expectRefusal(kernel("store i32 1, ptr addrspace(3) @l", "@l = addrspace(3) global i32 5"),
                Code::UnsupportedConstruct, {"variable l", "local memory"});
  expectRefusal(kernel("store i32 1, ptr addrspace(1) @self", "@self = addrspace(1) global ptr addrspace(1) @self"),
                Code::UnsupportedConstruct, {"variable self", "forward reference"});
}

TEST(Refusals, MisalignedAtomics) {
  for (const char* access :
       {"atomicrmw add ptr addrspace(1) %p, i32 1 monotonic", "load atomic i32, ptr addrspace(1) %p monotonic",
        "store atomic i32 1, ptr addrspace(1) %p monotonic",
        "cmpxchg ptr addrspace(1) %p, i32 1, i32 2 monotonic monotonic"}) {
    expectRefusal(kernel(std::string(access) + ", align 2"), Code::UnsupportedConstruct, {"not aligned"});
  }
}

TEST(Refusals, TypesThatOpenClLacks) {
  expectRefusal(kernel("%x = load fp128, ptr addrspace(1) %p"), Code::UnsupportedConstruct, {"fp128"});
  if (OCL2SPV_LLVM_MAJOR >= 23)
    expectRefusal(kernel("%x = load volatile b32, ptr addrspace(1) %p"), Code::UnsupportedConstruct, {"b32"});
  expectRefusal("define spir_kernel void @k(ptr %p) { store i32 1, ptr %p ret void }", Code::UnsupportedConstruct,
                {"private memory"});
}

TEST(Refusals, TooManyParameters) {
  std::string parameters = "i32";
  for (int i = 1; i < 255; ++i) parameters += ", i32";
  translateIr("define spir_kernel void @k(" + parameters + ") { ret void }");
  expectRefusal("define spir_kernel void @k(" + parameters + ", i32) { ret void }", Code::LimitExceeded,
                {"256 parameters", "255"});
}

TEST(Refusals, DecorationsThatDoNotSuit) {
  expectRefusal(kernel("%x = add i32 %n, 1, !spirv.Decorations !{!{i32 39, i32 1}}"), Code::UnsupportedConstruct,
                {"decoration FPRoundingMode"});
  expectRefusal(kernel("%x = add i32 %n, 1, !spirv.Decorations !{!{!\"text\"}}"), Code::InvalidIr,
                {"spirv.Decorations"});
}

}  // namespace
}  // namespace ocl2spv::test
