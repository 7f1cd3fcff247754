#include <gtest/gtest.h>
#include <llvm/Support/ErrorHandling.h>
#include <unistd.h>

#include <cstdlib>
#include <random>
#include <string>

#include "cli/confinement.h"
#include "cli/last_words.h"
#include "shell.h"

namespace ocl2spv::test {
namespace {

/// Meets this fate as a job does that reads its input.
void meetWhileConfined(void (*fate)(), const cli::Limits& limits = {}) {
  cli::catchFatalEvents();
  const cli::Confinement confinement("in.bc", limits, 0);
  cli::blameCrashOnInput("in.bc");
  fate();
}

[[gnu::noinline]] int recurse(const volatile int* depth) {  // NOLINT(misc-no-recursion)
  const volatile int deeper = *depth + 1;
  return deeper > 0 ? recurse(&deeper) + deeper : 0;
}

TEST(JobDeathTest, ACrashMeansDamage) {
  const auto refused = testing::ExitedWithCode(1);
  constexpr const char* kDamage = "^in.bc: error: the file is damaged.*damaged-input";
  EXPECT_EXIT(meetWhileConfined(std::abort), refused, kDamage);
  EXPECT_EXIT(meetWhileConfined([] { llvm::report_fatal_error("Invalid abbrev number"); }), refused, kDamage);
  const auto overflow = [] {
    const int depth = 0;
    std::exit(recurse(&depth));
  };
  EXPECT_EXIT(meetWhileConfined(overflow), refused, "Segmentation fault.*damaged-input");
}

TEST(JobDeathTest, AnEndlessLoopMeetsTheTimeLimit) {
  const auto spin = [] {
    while (getpid() > 0) continue;
  };
  EXPECT_EXIT(meetWhileConfined(spin, {.seconds = 0.02}), testing::ExitedWithCode(1), "time limit of 0.02 s");
}

using Isolation = Shell;

TEST_F(Isolation, TheTimeLimitHoldsEvenIfTheCallerIgnoresSignals) {
  write("large.ll", largeModule());
  fail("trap '' PROF CHLD; exec ocl2spv large.ll --time-limit=0.001", 1, {"large.ll: error:", "--time-limit"});
  succeed("ocl2spv large.ll --time-limit=0 --memory-limit=0");
}

TEST_F(Isolation, AKilledJobIsNotBlamedOnItsFileAndTheOthersGoOn) {
  fail(R"(mkfifo pipe.bc; ocl2spv -j 1 pipe.bc fill.bc & exec 3> pipe.bc
          kill -KILL $(cat /proc/$!/task/$!/children); wait $!)",
       1, {"pipe.bc: error:", "stopped by the system"});
  EXPECT_THAT(read("fill.spv"), Not(IsEmpty()));
}

#if !OCL2SPV_SANITIZED
TEST_F(Isolation, TheMemoryLimitIsNamed) {
  write("large.ll", largeModule());
  fail("ocl2spv large.ll --memory-limit=16", 1, {"large.ll: error:", "limit of 16 MiB", "--memory-limit"});
  EXPECT_THAT(files(), ElementsAre("fill.bc", "large.ll"));
}

// A sanitizer would add its own reports on LLVM's reader, and lifts the memory limit.
TEST_F(Isolation, DamagedFilesGetOurOwnErrorsOnly) {
  constexpr int kCopies = 300;
  const std::string sound = read("fill.bc");
  std::mt19937 random(1);
  for (int copy = 0; copy < kCopies; ++copy) {
    std::string damaged = sound;
    const std::size_t bit = random() % (sound.size() * 8);
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    write("copies/" + std::to_string(copy) + ".bc", damaged);
  }
  const ProcessResult result = run("ocl2spv -j 1 --time-limit=0.5 --memory-limit=256 copies/*.bc");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, Not(HasSubstr("LLVM ERROR")));
  for (int copy = 0; copy < kCopies; ++copy) {
    const std::string stem = "copies/" + std::to_string(copy);
    if (result.err.find(stem + ".bc: error: ") == std::string::npos) {
      EXPECT_THAT(read(stem + ".spv"), Not(IsEmpty())) << stem;
    }
  }
}
#endif

}  // namespace
}  // namespace ocl2spv::test
