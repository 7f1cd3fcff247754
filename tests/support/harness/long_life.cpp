#include "harness/long_life.h"

#include <gtest/gtest.h>
#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <latch>
#include <thread>
#include <vector>

namespace ocl2spv::test {
namespace {

std::size_t heapBytes() {
  // What the C library caches for the thread counts as used, so the cache must be as full each time.
  for (std::size_t size = 16; size <= 1024; size += 16) std::vector<std::vector<char>>(16, std::vector<char>(size));
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

std::size_t residentBytes() {
  std::size_t total = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/self/statm") >> total >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

}  // namespace

void expectSameFromEightThreads(std::size_t cases, const RunCase& run) {
  constexpr std::size_t kThreads = 8;
  constexpr std::size_t kRounds = 3;
  // The threads come first, so that they also race for whatever is set up on first use.
  std::vector<std::vector<std::string>> outcomes(kThreads);
  std::latch start(kThreads);
  std::vector<std::thread> threads(kThreads);
  for (std::size_t t = 0; t < kThreads; ++t) {
    threads[t] = std::thread([&, t] {
      start.arrive_and_wait();
      for (std::size_t i = 0; i < kRounds * cases; ++i) outcomes[t].push_back(run((i + t) % cases));
    });
  }
  for (std::thread& thread : threads) thread.join();

  std::vector<std::string> alone(cases);
  for (std::size_t i = 0; i < cases; ++i) alone[i] = run(i);
  for (std::size_t t = 0; t < kThreads; ++t) {
    for (std::size_t i = 0; i < outcomes[t].size(); ++i)
      EXPECT_TRUE(outcomes[t][i] == alone[(i + t) % cases]) << t << ", " << i;
  }
}

void expectNoGrowth(std::size_t runs, std::size_t cases, const RunCase& run) {
  if (heapBytes() == 0) GTEST_SKIP() << "a sanitizer has replaced malloc, and looks for leaks itself";
  for (std::size_t i = 0; i < 20 * cases; ++i) run(i % cases);
  const std::size_t heap = heapBytes();
  const std::size_t resident = residentBytes();
  for (std::size_t i = 0; i < runs; ++i) run(i % cases);
  // One lost block in each run of just one case would be 45 KiB for 10,000 runs of 7 cases.
  EXPECT_LE(heapBytes(), heap + (32 << 10));
  EXPECT_LE(residentBytes(), resident + (1 << 20));
  testing::Test::RecordProperty("heap_growth", std::to_string(static_cast<long>(heapBytes() - heap)));
  testing::Test::RecordProperty("resident_growth", std::to_string(static_cast<long>(residentBytes() - resident)));
}

}  // namespace ocl2spv::test
