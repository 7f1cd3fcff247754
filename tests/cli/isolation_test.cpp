#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>

#include "cli/confinement.h"
#include "shell.h"

namespace ocl2spv::test {
namespace {

/// The supervisor's account of a worker that meets this fate while it is confined.
Diagnostic explain(void (*fate)(), const cli::Limits& limits = {}) {
  const cli::Witness witness;
  const pid_t worker = fork();
  if (worker == 0) {
    const cli::Confinement confinement(witness, limits, 0);
    fate();
    std::_Exit(0);
  }
  int status = 0;
  waitpid(worker, &status, 0);
  return witness.explainDeath(status, {.inputs = {"in.bc"}});
}

TEST(WorkerDeath, ACrashMeansDamage) {
  const Diagnostic diagnostic = explain([] {
    std::fputs("LLVM ERROR: Invalid abbrev number\n", stderr);
    std::abort();
  });
  EXPECT_EQ(diagnostic.code, Code::DamagedInput);
  EXPECT_EQ(diagnostic.input, "in.bc");
  EXPECT_THAT(diagnostic.message, Not(HasSubstr("LLVM ERROR")));
  EXPECT_EQ(explain([] { std::_Exit(1); }).code, Code::DamagedInput);
}

TEST(WorkerDeath, AnEndlessLoopMeetsTheTimeLimit) {
  const auto spin = [] {
    while (getpid() > 0) continue;
  };
  EXPECT_THAT(explain(spin, {.seconds = 0.02}).message, HasSubstr("time limit of 0.02 s"));
}

TEST(WorkerDeath, AKillIsNotBlamedOnTheFile) {
  EXPECT_THAT(explain([] { std::raise(SIGKILL); }).message, HasSubstr("stopped by the system"));
}

using Isolation = Shell;

TEST_F(Isolation, TheTimeLimitHoldsEvenIfTheCallerIgnoresSignals) {
  write("large.ll", largeModule());
  fail("trap '' PROF CHLD; exec ocl2spv large.ll --time-limit=0.001", 1, {"large.ll: error:", "--time-limit"});
  succeed("ocl2spv large.ll --time-limit=0 --memory-limit=0");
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
