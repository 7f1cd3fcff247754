// What a runtime does to the library: many threads, and many translations.

#include <gtest/gtest.h>
#include <ocl2spv/ocl2spv.hpp>
#include <ocl2spv/validate.hpp>

#include <cstddef>
#include <string>
#include <vector>

#include "harness/long_life.h"
#include "harness/paths.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

/// Everything that the library says about an input.
std::string outcome(const std::string& ir) {
  const Result result = tryTranslate(ir, {.reflect = true});
  if (!result.ok()) return buildLog(result.diagnostics);
  return std::string(asBytes(result.words)) + toJson(*result.reflection) + buildLog(validate(result.words)) +
         disassemble(result.words).text;
}

std::vector<std::string> variedInputs() {
  const std::string sum = readFile(sourcePath("samples/sum_of_squares.cl"));
  const std::string mixed = R"(
    kernel void k(read_only image2d_t image, sampler_t sampler, global atomic_int* count, global float4* out) {
      *out = sin(read_imagef(image, sampler, (float2)(0.5f))) + convert_float4(vload4(1, (global uchar*)out));
      printf("%d\n", work_group_reduce_add(atomic_fetch_add(count, 1)));
    })";
  const std::string wide = R"(
    define spir_kernel void @k(ptr addrspace(1) %p) {
      %a = load i70, ptr addrspace(1) %p
      %b = mul i70 %a, %a
      store i70 %b, ptr addrspace(1) %p
      ret void
    })";
  return {compile(sum),
          compile(sum, {.flags = "-O0 -g"}),
          compile(mixed),
          compile(mixed, {.version = 14, .flags = "-O0"}),
          compile("void missing(void); kernel void k() { missing(); }", {.flags = "-g"}),
          wide,
          "define void @broken( {"};
}

TEST(Threads, EightGiveTheSameBytesAsOne) {
  const std::vector<std::string> inputs = variedInputs();
  expectSameFromEightThreads(inputs.size(), [&](std::size_t i) {
    std::string said = outcome(inputs[i]);
    EXPECT_EQ(said.find("error:") != std::string::npos, i == 4 || i == 6) << said;
    return said;
  });
}

TEST(Memory, TenThousandTranslationsDoNotGrowIt) {
  const std::vector<std::string> inputs = variedInputs();
  expectNoGrowth(10'000, inputs.size(),
                 [&](std::size_t i) { return buildLog(tryTranslate(inputs[i], {.reflect = true}).diagnostics); });
}

}  // namespace
}  // namespace ocl2spv::test
