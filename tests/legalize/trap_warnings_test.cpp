// Where a trap cannot be made right, and what it costs where it can.
#include <gmock/gmock.h>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string warningsOf(std::string_view ir, const Options& options = {}) {
  const Result result = tryTranslate(ir, options);
  EXPECT_TRUE(result.ok());
  return buildLog(result.diagnostics);
}

std::string kernelWith(const std::string& body, const char* flags) {
  return compile(R"(__attribute__((noinline)) void require(bool holds) { if (!holds) __builtin_trap(); }
                    void elsewhere(void);
                    __attribute__((overloadable)) uint intel_sub_group_block_read(const global uint*);
                    kernel void k(global int* p) { size_t i = get_global_id(0); )" +
                     body + "}",
                 {.flags = flags});
}

TEST(TrapWarnings, NameTheTrapAndTheAccessThatItMisses) {
  for (const char* flags : {"-O0 -g", "-O2 -g"}) {
    EXPECT_EQ(warningsOf(kernelWith("require(p[i] > 0); p[i] = work_group_reduce_add(p[i]);", flags)), "");
    EXPECT_THAT(warningsOf(kernelWith("require(p[i] > 0); p[i] = intel_sub_group_block_read((global uint*)p);", flags)),
                AllOf(HasSubstr("test.cl:1:"), HasSubstr("warning: the trap in require"), HasSubstr("kernel k"),
                      HasSubstr("intel_sub_group_block_read")));
  }
}

TEST(TrapWarnings, NoneAndNoVotesAfterTheLastMeeting) {
  for (const char* flags : {"-O0", "-O2"}) {
    const std::string ir = kernelWith(
        "while (work_group_any(p[i]--)) barrier(CLK_GLOBAL_MEM_FENCE); require(p[i] != 7); p[i] = 1;", flags);
    EXPECT_EQ(warningsOf(ir), "");
    EXPECT_EQ(ModuleView(translateIr(ir)).count(spv::Op::OpAtomicExchange), 0);
  }
}

TEST(TrapWarnings, AFunctionThatCanTrapIsNotExported) {
  const std::string ir = kernelWith("require(p[i] > 0); elsewhere();", "-O2");
  EXPECT_THAT(warningsOf(ir, {.library = true}), HasSubstr("before it calls elsewhere, which is imported"));
  const ModuleView module(translateIr(ir, {.library = true}, {.imports = {"elsewhere"}}));
  EXPECT_THAT(module.exports(), testing::Not(testing::Contains("require")));
  expectRefusal(compile("void require(int holds) { if (!holds) __builtin_trap(); }"), Code::UnsupportedConstruct,
                {"the export require", "together"});
}

TEST(TrapWarnings, AnImportThatClaimsNotToReturnEndsItsCaller) {
  const ModuleView module(translateIr(R"(
      declare void @die() noreturn
      define spir_kernel void @k(i32 %x) { call void @die() unreachable })",
                                      {.library = true}, {.imports = {"die"}}));
  EXPECT_EQ(module.count(spv::Op::OpUnreachable), 0);
}

TEST(TrapWarnings, InliningThatWouldExplodeIsNotTried) {
  std::string ir = "declare void @_Z7barrierj(i32) define void @f0() { call void @_Z7barrierj(i32 1) ret void }\n";
  for (int level = 0; level < 80; ++level) {
    const std::string call = " call void @f" + std::to_string(level) + "()";
    ir += "define void @f" + std::to_string(level + 1) + "() {" + call + call + " ret void }\n";
  }
  ir += R"(define spir_kernel void @k(i32 %x) {
             switch i32 %x, label %good [ i32 1, label %bad ]
             bad: call void @llvm.trap() unreachable
             good: call void @f80() ret void })";
  expectRefusal(ir, Code::LimitExceeded, {"the trap in k", "barrier", "cannot be inlined"});
}

TEST(TrapWarnings, RecursionIsStillRefused) {
  expectRefusal(R"(
      declare void @_Z7barrierj(i32)
      define void @f(i1 %bad) {
        br i1 %bad, label %trap, label %again
        trap: call void @llvm.trap() unreachable
        again: call void @_Z7barrierj(i32 1) call void @f(i1 %bad) ret void }
      define spir_kernel void @k() { call void @f(i1 false) ret void })",
                Code::Recursion);
}

TEST(TrapWarnings, ACallThatIsMarkedNotToReturnCountsAsATrap) {
  const std::string ir = "declare void @fail()\ndefine void @f() { call void @fail() noreturn  unreachable }";
  expectRefusal(ir, Code::UnsupportedConstruct, {"the trap in f"});
}

TEST(TrapWarnings, NoneForATableOfLocalAddressesThatIsReadAfterABarrier) {
  EXPECT_EQ(warningsOf(R"(
      @x = internal addrspace(3) global i32 undef
      @table = private addrspace(2) constant [2 x ptr addrspace(3)] [ptr addrspace(3) @x, ptr addrspace(3) @x]
      declare spir_func void @_Z7barrierj(i32)
      define spir_kernel void @k(i32 %i) {
        %entry = getelementptr ptr addrspace(3), ptr addrspace(2) @table, i32 %i
        %fails = icmp eq i32 %i, 7
        br i1 %fails, label %bad, label %good
      bad:
        call void @llvm.trap()
        unreachable
      good:
        call spir_func void @_Z7barrierj(i32 1)
        %p = load ptr addrspace(3), ptr addrspace(2) %entry
        store i32 1, ptr addrspace(3) %p
        ret void
      })"),
            "");
}

}  // namespace
}  // namespace ocl2spv::test
