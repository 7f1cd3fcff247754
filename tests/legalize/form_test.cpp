// What the rewritten IR looks like, where running it would not show the difference.
#include <gmock/gmock.h>

#include <sstream>
#include <stdexcept>

#include "harness/compile.h"
#include "harness/module_view.h"
#include "harness/process.h"
#include "harness/translate.h"
#include "kernel.h"

namespace ocl2spv::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

/// The text of the module after the passes that make its types and operations legal, or after none of them.
std::string printed(const std::string& ir, bool legalized = true) {
  Options options;
  options.onlyPasses = {"audit"};
  if (legalized) {
    options.onlyPasses = {"private-globals", "constants",       "memory-types",  "intrinsics",
                          "vectors",         "wide-operations", "integers",      "booleans",
                          "long-phis",       "long-switches",   "variable-types"};
  }
  const Result result = tryTranslate(ir, options);
  if (!result.diagnostics.empty()) throw std::runtime_error(buildLog(result.diagnostics));
  return result.listing;
}

TEST(Form, LegalCodeIsLeftAlone) {
  const std::string ir = kernel(R"(
      %x = input <3 x i32> 0
      %rotated = call <3 x i32> @llvm.fshl(<3 x i32> %x, <3 x i32> %x, <3 x i32> %x)
      %same = icmp eq <3 x i32> %x, %rotated
      %chosen = select <3 x i1> %same, <3 x i32> %x, <3 x i32> zeroinitializer
      keep <3 x i32> %chosen)");
  EXPECT_EQ(printed(ir), printed(ir, /*legalized=*/false));
}

TEST(Form, PiecesStayVolatileAndClaimNoMoreAlignment) {
  const std::string text = printed(kernel("%x = input i56 0\nstore volatile i56 %x, ptr addrspace(1) %out, align 8"));
  EXPECT_THAT(text, ContainsRegex("store volatile i32 [^\n]*align 8"));
  EXPECT_THAT(text, ContainsRegex("store volatile i16 [^\n]*align 4"));
  EXPECT_THAT(text, ContainsRegex("store volatile i8 [^\n]*align 2"));
}

TEST(Form, MemsetUsesTheWidthThatItsAlignmentAllows) {
  const std::string text =
      printed(kernel("call void @llvm.memset(ptr addrspace(1) align 8 %out, i8 0, i64 4096, i1 false)"));
  EXPECT_THAT(text, HasSubstr("store i64"));
  EXPECT_THAT(text, Not(HasSubstr("store i8")));
}

TEST(Form, ALibraryThatDefinesMulHiDoesNotCallItself) {
  const std::string text = printed(R"(
      define spir_func i64 @_Z6mul_himm(i64 %a, i64 %b) {
        %left = zext i64 %a to i128
        %right = zext i64 %b to i128
        %product = mul i128 %left, %right
        %high = lshr i128 %product, 64
        %result = trunc i128 %high to i64
        ret i64 %result
      })");
  EXPECT_THAT(text, HasSubstr("call spir_func i64 @__spirv_ocl_u_mul_hi"));
}

TEST(Form, AnAddressWithAnOffsetStaysAnInitialiser) {
  const std::string ir = R"(
      @a = addrspace(1) global [4 x i33] zeroinitializer
      @b = addrspace(1) global i64 sub (i64 ptrtoint (ptr addrspace(1) getelementptr (i33, ptr addrspace(1) @a, i32 2) to i64), i64 3)
      @table = constant i32 4
      @c = addrspace(1) global ptr addrspace(4) addrspacecast (ptr @table to ptr addrspace(4)))";
  const std::string text = printed(ir);
  EXPECT_THAT(
      text, HasSubstr("getelementptr (i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @a, i64 16), i64 -3)"));
  EXPECT_THAT(text, HasSubstr("addrspacecast (ptr addrspace(1) @table to ptr addrspace(4))"));
  translateIr(ir);
}

TEST(Form, ConstantsPastSpirvsLimitsAreValid) {
  std::string types = "i8";
  std::string members = "i8 1";
  for (unsigned i = 0; i < 17000; ++i) {
    types += ", i16";
    members += ", i16 " + std::to_string(i);
  }
  translateIr("@record = addrspace(2) constant { " + types + " } { " + members + " }");
  translateIr(kernel("store [70000 x i8] c\"" + std::string(70000, 'x') + "\", ptr addrspace(1) %out"));
}

TEST(Form, DebugInformationSurvives) {
  const std::string source = R"(
      typedef unsigned _BitInt(100) Wide;
      __attribute__((noinline)) Wide cube(Wide x, bool flag) { Wide square = x * x, three = 3; return square * x / three + flag; }
      kernel void k(global ulong* out) {
        int zeros[40] = {0};
        unsigned _BitInt(7) small = out[2];
        zeros[small % 40] = 1;
        out[0] = (ulong)(cube(out[1], small) >> 40) + zeros[out[3]];
      })";
  for (const char* level : {"-O0", "-O2"}) {
    const std::string ir =
        outputOf({clangProgram(), "-x", "cl", "-target", "spir64", "-g", level, "-S", "-emit-llvm", "-o", "-", "-"},
                 {.input = source});
    EXPECT_THAT(printed(ir), ContainsRegex("define [^\n]*\\[2 x i64\\] @cube[^\n]*!dbg"));
    EXPECT_THAT(printed(ir), ContainsRegex("@__spirv_ocl_u_mul_hi[^\n]*!dbg"));
    EXPECT_GT(ModuleView(translateIr(ir)).count(spv::Op::OpLine), 0);
  }
}

TEST(Form, APhiWithMoreEdgesThanAnInstructionHoldsIsSplit) {
  constexpr unsigned kCases = 33000;
  std::ostringstream cases;
  std::ostringstream blocks;
  std::ostringstream edges;
  for (unsigned i = 0; i < kCases; ++i) {
    cases << "i32 " << i << ", label %b" << i << '\n';
    blocks << 'b' << i << ": br label %end\n";
    edges << ", [ " << i << ", %b" << i << " ]";
  }
  const std::string ir = kernel("%x = input i32 0\nswitch i32 %x, label %end [" + cases.str() + "]\n" + blocks.str() +
                                "end: %choice = phi i32 [ -1, %entry ]" + edges.str() + "\nkeep i32 %choice");
  const std::string text = printed(ir);
  EXPECT_TRUE(text.find("[ 32764, %b32764 ]\n") != std::string::npos);
  EXPECT_TRUE(text.find("= phi i32 [ 32765, %b32765 ]") != std::string::npos);
  EXPECT_EQ(buildLog(tryTranslate(ir).diagnostics), "");
}

TEST(Form, OddTypesInAttributesAndAssumptionsAreValid) {
  translateIr(R"(
      define spir_kernel void @k(ptr addrspace(2) byref({ i1, i35 }) %record, i35 %x) {
        call void @llvm.assume(i1 true) [ "align"(ptr addrspace(2) %record, i35 8), "noundef"(i35 %x) ]
        ret void
      })");
}

TEST(Form, AnInitialiserTakesAnAddressWithoutProvenance) {
  EXPECT_THAT(printed(R"(
      @a = addrspace(1) global i32 0
      @b = addrspace(1) global i64 ptrtoaddr (ptr addrspace(1) @a to i64))"),
              HasSubstr("global i64 ptrtoint (ptr addrspace(1) @a to i64)"));
}

TEST(Form, MemmoveLooksForItsDirectionOnlyNearby) {
  const auto movesAfter = [](unsigned steps) {
    std::ostringstream body;
    body << "%p0 = getelementptr i8, ptr addrspace(1) %out, i32 1\n";
    for (unsigned i = 0; i < steps; ++i)
      body << "%p" << i + 1 << " = getelementptr i8, ptr addrspace(1) %p" << i << ", i32 1\n";
    body << "call void @llvm.memmove(ptr addrspace(1) %p" << steps << ", ptr addrspace(1) %out, i32 99, i1 false)";
    return printed(kernel(body.str()));
  };
  EXPECT_THAT(movesAfter(2), Not(HasSubstr("icmp ult ptr")));
  EXPECT_THAT(movesAfter(20), HasSubstr("icmp ult ptr"));
}

}  // namespace
}  // namespace ocl2spv::test
