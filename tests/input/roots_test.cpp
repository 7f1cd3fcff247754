#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/compile.h"
#include "reading.h"

namespace ocl2spv::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

bool isKernel(const llvm::Function& function) { return function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL; }

const std::string kProgram = spir64(R"(
@llvm.used = appending global [1 x ptr] [ptr @unused], section "llvm.metadata"
@leaf = internal addrspace(1) global i32 1
@table = internal addrspace(1) global ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @leaf, i64 1)
@exported = addrspace(1) global i32 0
declare spir_func void @missing()
define available_externally spir_func void @copy() { ret void }
define spir_func void @unused() { call spir_func void @missing() ret void }
define spir_func void @helper() { load ptr addrspace(1), ptr addrspace(1) @table ret void }
define spir_kernel void @first() { call spir_func void @helper() ret void }
define spir_kernel void @second() { call spir_func void @copy() ret void }
)");

TEST(Roots, AProgramKeepsWhatItsKernelsReach) {
  for (const std::string& file : {kProgram, assemble(kProgram)}) {
    const Reading reading({file});
    EXPECT_EQ(reading.names(), (Names{"copy", "first", "helper", "leaf", "second", "table"}));
    EXPECT_FALSE(reading.program().isLibrary);
    EXPECT_TRUE(reading.function("copy").hasInternalLinkage());
    EXPECT_EQ(Reading({file}, {.kernels = {"second", "second"}}).names(), (Names{"copy", "second"}));
  }
}

TEST(Roots, ALibraryAlsoKeepsItsExports) {
  EXPECT_EQ(Reading({assemble(kProgram)}, {.library = true, .kernels = {"first"}}).names(),
            (Names{"exported", "first", "helper", "leaf", "missing", "table", "unused"}));
  const Reading noKernel({spir64("define void @f() { ret void }\ndefine internal void @g() { ret void }")});
  EXPECT_TRUE(noKernel.program().isLibrary);
  EXPECT_EQ(noKernel.names(), Names{"f"});
}

TEST(Roots, AnUnreachedBodyIsNotVerified) {
  const std::string file = assemble(kProgram + "define void @broken() { %x = add i32 %x, 1 ret void }");
  EXPECT_EQ(refusalOf(file), "accepted");
  EXPECT_THAT(refusalOf(file, {.library = true}), HasSubstr("function 'broken'"));
}

TEST(Roots, AnUnknownKernelIsAnError) {
  EXPECT_THAT(refusalOf(kProgram, {.kernels = {"first", "helper"}}),
              AllOf(HasSubstr("no kernel named 'helper'"), HasSubstr("first, second"), HasSubstr("[invalid-option]")));
}

TEST(Roots, AnEnqueuedBlockStaysAKernelAndACalledKernelDoesNot) {
  const std::string source = R"(
    kernel void inner(global int* p) { *p = 1; }
    kernel void outer(global int* p) {
      inner(p);
      enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ p[1] = 2; });
    })";
  for (const int version : {14, 19, kOwnClang}) {
    const std::string bitcode = compile(source, {.version = version, .flags = "-O0"});
    const Reading reading({bitcode}, {.kernels = {"outer"}});
    Names kernels;
    for (const llvm::Function& function : *reading.program().module) {
      if (isKernel(function)) kernels.push_back(function.getName().str());
    }
    EXPECT_THAT(kernels, testing::UnorderedElementsAre("outer", testing::EndsWith("_block_invoke_kernel"))) << version;
    EXPECT_TRUE(isKernel(Reading({bitcode}).function("inner")));
  }
}

TEST(Roots, ADestructorThatIsNoKernelIsRefused) {
  EXPECT_THAT(refusalOf(kProgram + "@llvm.global_dtors = appending global [1 x {i32, ptr, ptr}]"
                                   " [{i32, ptr, ptr} {i32 1, ptr @helper, ptr null}]"),
              HasSubstr("'helper' would never run"));
}

TEST(Roots, AnAliasIsReplacedAndStillExported) {
  const Reading reading({spir64(R"(
    @other = alias i32 (i32), ptr @f
    define internal spir_func i32 @f(i32 %x) { ret i32 %x }
    define spir_func void @g() { call spir_func i32 @other(i32 1) ret void })")});
  EXPECT_THAT(reading.text(),
              AllOf(HasSubstr("@f(i32 1)"), HasSubstr("define spir_func i32 @other"), HasSubstr("@f(i32 %0)")));
  EXPECT_THAT(refusalOf(spir64("@v = global i32 0\n@w = alias i32, ptr @v")), HasSubstr("'w' is an alias"));
}

}  // namespace
}  // namespace ocl2spv::test
