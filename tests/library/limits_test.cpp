// What keeps a host safe without the helper process: the budget, cancelling and a stack of our own.
#include <gmock/gmock.h>
#include <ocl2spv/ocl2spv.h>
#include <pthread.h>
#include <ocl2spv/isolated.hpp>
#include <ocl2spv/validate.hpp>

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

#include "costly_inputs.h"
#include "harness/paths.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

const Options kSmallBudget = {.budgetBase = 1000, .budgetPerInputByte = 0};
const std::string kWideSum = kernelAfter("", R"(%a = load <4 x i4096>, ptr addrspace(1) %p
  %b = add <4 x i4096> %a, %a
  store <4 x i4096> %b, ptr addrspace(1) %p
)");

TEST(Budget, NamesWhatGrew) {
  expectRefusal(kWideSum, Code::LimitExceeded, {"in kernel k", "i4096", "budget of 1000 steps"}, kSmallBudget);
  expectRefusal(
      kernelAfter("@wide = addrspace(1) global <64 x i4096> splat (i4096 1)\n", "store i8 0, ptr addrspace(1) @wide\n"),
      Code::LimitExceeded, {"in variable wide", "budget"}, kSmallBudget);
  const std::string lists =
      sharedChain(200, "@l# = internal addrspace(3) global i32 undef\n", "store i32 1, ptr addrspace(3) @l#") +
      repeated("define spir_kernel void @from#() { call spir_func void @f#() ret void }\n", 200);
  Options listing = kSmallBudget;
  listing.reflect = true;
  expectRefusal(lists, Code::LimitExceeded, {"each kernel", "budget"}, listing);
}

TEST(Budget, GrowsWithTheInput) {
  translateIr(kWideSum, {.budgetBase = 0, .budgetPerInputByte = 100});
  expectRefusal(kWideSum, Code::LimitExceeded, {"budget"}, {.budgetBase = 0, .budgetPerInputByte = 1});
}

TEST(Budget, StopsTypesThatShareTheirMembers) {
  const auto doubling = [](int levels) {
    const std::string type = "%s" + std::to_string(levels);
    return kernelAfter("%s0 = type {[0 x i8], [0 x i8]}\n" + repeated("%s~ = type {%s#, %s#}\n", levels),
                       "%v = load " + type + ", ptr addrspace(1) %p\nstore " + type + " %v, ptr addrspace(1) %p\n");
  };
  translateIr(doubling(8));
  expectRefusal(doubling(60), Code::LimitExceeded, {"a struct type", "budget"});
}

TEST(Budget, StopsAliasesThatShareTheirParts) {
  expectRefusal(
      kernelAfter("@a0 = global i8 0\n" +
                      repeated("@a~ = alias i8, getelementptr (i8, ptr @a#, i64 ptrtoint (ptr @a# to i64))\n", 60),
                  "store i8 0, ptr @a60\n"),
      Code::LimitExceeded, {"the alias", "budget"});
}

TEST(Limits, AVastTypeIsRefusedBeforeLlvmSpellsOutItsConstants) {
  expectRefusal(kernelAfter("", "store <1000000000 x i32> splat (i32 1), ptr addrspace(1) %p\n"), Code::LimitExceeded,
                {"1000000000 lanes", "reader's limit"});
  expectRefusal(kernelAfter("", "store i8388608 1, ptr addrspace(1) %p\n"), Code::LimitExceeded, {"8388608 bits"});
  expectRefusal(
      compile("typedef char Long __attribute__((vector_size(8192))); void unused(global Long* p) { p[0] += p[1]; }"
              "kernel void k() {}"),
      Code::LimitExceeded, {"8192 lanes"});
}

TEST(Budget, SufficesForLongProducts) {
  const std::string products =
      kernelAfter("", "%v0 = load i4096, ptr addrspace(1) %p\n" + repeated("%v~ = mul i4096 %v#, %v0\n", 20) +
                          "store i4096 %v20, ptr addrspace(1) %p\n");
  translateIr(products, {.budgetBase = 20'000});
}

TEST(Cancelling, EndsTheCallWheneverItIsAsked) {
  int questions = 0;
  ASSERT_TRUE(tryTranslate(kWideSum, {.reflect = true, .shouldStop = [&] { return ++questions < 0; }}).ok());
  EXPECT_GT(questions, 4);
  for (int patience = 0; patience < questions; ++patience) {
    int left = patience;
    expectRefusal(kWideSum, Code::Cancelled, {"cancelled"},
                  {.reflect = true, .shouldStop = [&] { return left-- == 0; }});
  }
}

TEST(Cancelling, ATimeLimitEndsWhatNoBudgetWould) {
  const Options options = {.budgetBase = UINT64_MAX, .timeLimit = 1ms};
  expectRefusal(wideSums(10'000), Code::Cancelled, {"time limit of 1 ms"}, options);
  const Result isolated = translateIsolated({"in.ll", wideSums(10'000)}, {.shouldStop = [] { return true; }},
                                            {.helper = buildPath("lib/ocl2spv/ocl2spv-helper")});
  EXPECT_EQ(isolated.diagnostics.at(0).code, Code::Cancelled);
}

TEST(Cancelling, AndTheBudgetAreInTheCApi) {
  const auto codeWith = [](const std::function<bool(ocl2spv_options*)>& set) {
    const std::string text = wideSums(10'000);
    const ocl2spv_input input = {"in.ll", text.data(), text.size()};
    ocl2spv_options* options = ocl2spv_options_create();
    EXPECT_TRUE(set(options));
    ocl2spv_result* result = ocl2spv_translate(&input, 1, options);
    const std::uint32_t code = ocl2spv_result_diagnostic(result, 0)->code;
    ocl2spv_result_destroy(result);
    ocl2spv_options_destroy(options);
    return code;
  };
  bool stops = true;
  const auto readFlag = [](void* flag) { return *static_cast<bool*>(flag); };
  EXPECT_EQ(codeWith([](auto* options) { return ocl2spv_options_set_budget(options, 9, 0); }),
            OCL2SPV_CODE_LIMIT_EXCEEDED);
  EXPECT_EQ(codeWith([](auto* options) { return ocl2spv_options_set_time_limit(options, 1); }), OCL2SPV_CODE_CANCELLED);
  EXPECT_EQ(codeWith([&](auto* options) { return ocl2spv_options_set_should_stop(options, readFlag, &stops); }),
            OCL2SPV_CODE_CANCELLED);
}

void onSmallStack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 128 << 10);
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST(SmallStack, TakesInputAtTheLimits) {
  const std::string structs =
      compile("struct s0 { int v; };" + repeated("struct s~ { int v; global struct s#* next; };", 600) +
                  "kernel void k(global struct s600* p) { p->v = 1; }",
              {.flags = "-g"});
  const std::string chain =
      kernelAfter("!0 = !{}\n" + repeated("!~ = !{!#}\n", 9990), "store i8 0, ptr addrspace(1) %p, !own !9990\n");
  const std::string brackets =
      kernelAfter("", "%q = getelementptr " + repeated("[1 x ", 250) + "i7" + repeated("]", 250) +
                          ", ptr addrspace(1) %p, i32 1\nstore i64 " + repeated("add (i64 1, i64 ", 500) + "0" +
                          repeated(")", 500) + ", ptr addrspace(1) %q\n");
  for (const std::string& input : {structs, chain, brackets}) {
    onSmallStack([&] {
      const Result result = tryTranslate(input, {.debugPointees = true, .reflect = true});
      ASSERT_TRUE(result.ok()) << buildLog(result.diagnostics);
      EXPECT_THAT(disassemble(result.words).text, HasSubstr("OpEntryPoint"));
    });
  }
}

}  // namespace
}  // namespace ocl2spv::test
