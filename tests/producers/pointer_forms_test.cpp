// What follows an indirect call: interface lists, contraction, reflection and the check for recursion.
#include <gmock/gmock.h>

#include <string>

#include "harness/module_view.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using enum spv::Op;
using testing::HasSubstr;

class IndirectCalls : public testing::TestWithParam<bool> {
 protected:
  static Options with(const Options& options) {
    return GetParam() ? granting({"SPV_INTEL_function_pointers"}, options) : options;
  }
};

constexpr std::string_view kChoice = R"(
    @scratch = internal addrspace(3) global [5 x float] undef
    declare spir_func i64 @_Z12get_local_idj(i32)
    declare spir_func void @_Z7barrierj(i32)
    define internal spir_func float @plain(float %x) { ret float %x }
    define internal spir_func float @busy(float %x) {
      %id = call spir_func i64 @_Z12get_local_idj(i32 0)
      %cell = getelementptr float, ptr addrspace(3) @scratch, i64 %id
      %square = fmul float %x, %x
      %sum = fadd float %square, %x
      store float %sum, ptr addrspace(3) %cell
      call spir_func void @_Z7barrierj(i32 1)
      ret float %sum
    }
    define spir_kernel void @k(ptr addrspace(1) %p, i32 %which) {
      %isBusy = trunc i32 %which to i1
      %f = select i1 %isBusy, ptr @busy, ptr @plain
      %r = call spir_func float %f(float 2.0)
      store float %r, ptr addrspace(1) %p
      ret void
    })";

TEST_P(IndirectCalls, TheKernelHasWhatItsCalleesUse) {
  const Options options = with({.target = {.maxSpirvVersion = SpirvVersion{1, 4}}, .reflect = true});
  const Result result = tryTranslate(std::string(kChoice) + R"(
      define spir_kernel void @raises_the_version(ptr addrspace(1) %p, i32 %n) {
        %next = add nsw i32 %n, 1
        %at = getelementptr i32, ptr addrspace(1) %p, i32 %next
        store i32 0, ptr addrspace(1) %at
        ret void
      })",
                                     options);
  ASSERT_TRUE(result.ok()) << buildLog(result.diagnostics);
  requireValid(result.words, options.target);
  const ModuleView module(result.words);
  EXPECT_EQ(module.count(OpFunctionPointerCallINTEL), 0) << "a barrier behind an address is not safe";

  const Instruction entry = module.all(OpEntryPoint).front();
  EXPECT_EQ(entry.operands.size(), 3 + 2);  // The model, the function and "k"; then the local variable and the id.
  EXPECT_EQ(module.only(OpExecutionMode).operands,
            (Words{entry[1], static_cast<std::uint32_t>(spv::ExecutionMode::ContractionOff)}));
  const Kernel& kernel = result.reflection.value().kernels.at(0);
  EXPECT_TRUE(kernel.usesBarriers);
  EXPECT_EQ(kernel.localMemoryBytes, 20);
  EXPECT_FALSE(result.reflection.value().kernels.at(1).usesBarriers);
}

TEST_P(IndirectCalls, ACycleThroughAPointerIsRecursion) {
  const std::string cycle = R"(
      @table = internal addrspace(1) constant [2 x ptr] [ptr @again, ptr @stop]
      define internal spir_func void @stop(i32 %n) { ret void }
      define internal spir_func void @again(i32 %n) {
        %half = lshr i32 %n, 1
        %slot = and i32 %n, 1
        %at = getelementptr ptr, ptr addrspace(1) @table, i32 %slot
        %f = load ptr, ptr addrspace(1) %at
        call spir_func void %f(i32 %half)
        ret void
      }
      define spir_kernel void @k(i32 %n) { call spir_func void @again(i32 %n) ret void })";
  expectRefusal(cycle, Code::Recursion, {"again -> (a pointer) -> again", "--allow-recursion"}, with({}));
  const Result allowed = tryTranslate(cycle, with({.allowRecursion = true}));
  EXPECT_TRUE(allowed.ok());
  EXPECT_THAT(buildLog(allowed.diagnostics), HasSubstr("warning: in function again: recursion"));
}

INSTANTIATE_TEST_SUITE_P(AsNumbersAndAddresses, IndirectCalls, testing::Bool());

TEST(FunctionPointerForms, ALibraryNeedsTheExtension) {
  const std::string library = "define spir_func void @f(ptr %g) { call spir_func void %g() ret void }";
  EXPECT_EQ(ModuleView(translateIr(library)).count(OpFunctionPointerCallINTEL), 1);
  expectRefusal(library, Code::TargetLacksFeature,
                {"function f", "--spirv-ext=+SPV_INTEL_function_pointers", "an indirect call"},
                {.target = {.spirvExtensions = {.others = false}}});
}

TEST(FunctionPointerForms, EachFunctionOfACycleCountsInReflection) {
  const Result result = tryTranslate(compile(R"(
      int odd(int n);
      int even(int n) { barrier(CLK_LOCAL_MEM_FENCE); return n ? odd(n - 1) : get_local_id(0); }
      int odd(int n) { return n ? even(n - 1) : 0; }
      kernel void a(global int* p) { *p = even(*p); }
      kernel void b(global int* p) { *p = odd(*p); })",
                                             {.flags = "-O0"}),
                                     {.reflect = true, .allowRecursion = true});
  ASSERT_TRUE(result.ok()) << buildLog(result.diagnostics);
  for (const Kernel& kernel : result.reflection.value().kernels) EXPECT_TRUE(kernel.usesBarriers) << kernel.name;
  for (const Instruction& entry : ModuleView(result.words).all(OpEntryPoint)) EXPECT_EQ(entry.operands.size(), 3 + 1);
}

}  // namespace
}  // namespace ocl2spv::test
