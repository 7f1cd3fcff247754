// What a runtime does to the library: many threads, and many translations.

#include <gtest/gtest.h>
#include <malloc.h>
#include <unistd.h>
#include <ocl2spv/ocl2spv.hpp>
#include <ocl2spv/validate.hpp>

#include <cstddef>
#include <fstream>
#include <latch>
#include <string>
#include <thread>
#include <vector>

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
  constexpr std::size_t kThreads = 8;
  constexpr std::size_t kRounds = 3;
  const std::vector<std::string> inputs = variedInputs();

  // The threads come first, so that they also race for whatever is set up on first use.
  std::vector<std::vector<std::string>> outcomes(kThreads);
  std::latch start(kThreads);
  std::vector<std::thread> threads(kThreads);
  for (std::size_t t = 0; t < kThreads; ++t) {
    threads[t] = std::thread([&, t] {
      start.arrive_and_wait();
      for (std::size_t i = 0; i < kRounds * inputs.size(); ++i)
        outcomes[t].push_back(outcome(inputs[(i + t) % inputs.size()]));
    });
  }
  for (std::thread& thread : threads) thread.join();

  std::vector<std::string> alone(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    alone[i] = outcome(inputs[i]);
    EXPECT_EQ(alone[i].find("error:") != std::string::npos, i == 4 || i == 6) << alone[i];
  }
  for (std::size_t t = 0; t < kThreads; ++t) {
    for (std::size_t i = 0; i < outcomes[t].size(); ++i)
      EXPECT_TRUE(outcomes[t][i] == alone[(i + t) % alone.size()]) << t << ", " << i;
  }
}

std::size_t heapBytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

std::size_t residentBytes() {
  std::size_t total = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/self/statm") >> total >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

TEST(Memory, TenThousandTranslationsDoNotGrowIt) {
  const std::vector<std::string> inputs = variedInputs();
  const auto translateMany = [&](std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) tryTranslate(inputs[i % inputs.size()], {.reflect = true});
  };
  translateMany(20 * inputs.size());
  const std::size_t heap = heapBytes();
  const std::size_t resident = residentBytes();
  if (heap == 0) GTEST_SKIP() << "a sanitizer has replaced malloc, and looks for leaks itself";

  translateMany(10'000);
  // One lost block for each translation of just one of the inputs would be 45 KiB.
  EXPECT_LE(heapBytes(), heap + (32 << 10));
  EXPECT_LE(residentBytes(), resident + (1 << 20));
  RecordProperty("heap_growth", std::to_string(static_cast<long>(heapBytes() - heap)));
  RecordProperty("resident_growth", std::to_string(static_cast<long>(residentBytes() - resident)));
}

}  // namespace
}  // namespace ocl2spv::test
