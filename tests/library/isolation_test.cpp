#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <ocl2spv/isolated.hpp>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <iterator>
#include <random>
#include <string>

#include "harness/paths.h"
#include "harness/translate.h"
#include "isolate/sanitizer.h"
#include "isolate/wire.h"

namespace ocl2spv::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class Isolated : public testing::Test {
 protected:
  /// The build log of a run in which a shell script plays the helper.
  std::string logWithHelper(const std::string& script, std::string_view input = "x") {
    isolation.helper = folder.write("helper", "#!/bin/sh\n" + script);
    chmod(isolation.helper.c_str(), S_IRWXU);
    const Result result = translateIsolated({"in.bc", input}, {}, isolation);
    EXPECT_FALSE(result.ok());
    return buildLog(result.diagnostics);
  }

  static std::string sample() { return compile(readFile(sourcePath("samples/sum_of_squares.cl")), {.flags = "-g"}); }

  const TempFolder folder;
  Isolation isolation = {.helper = buildPath("lib/ocl2spv/ocl2spv-helper"), .timeLimit = 120s};
};

TEST_F(Isolated, GivesWhatTheCallInProcessGives) {
  const std::string bitcode =
      compile("int twice(int); kernel void k(global int* p) { local int l[4]; l[*p] = twice(*p); *p = l[1]; }");
  const Options options = {
      .target = {.maxSpirvVersion = SpirvVersion{1, 2},
                 .device = DeviceProfile{.features = {"__opencl_c_int64"}, .localMemoryBytes = 64}},
      .keepNames = true,
      .reflect = true,
      .customBuiltins = {
          {.name = "twice", .kind = CustomBuiltin::Kind::Instruction, .opcode = 128, .operands = {{{}, {}}}}}};
  const Result here = translate({"in.bc", bitcode}, options);
  const Result there = translateIsolated({"in.bc", bitcode}, options, isolation);
  ASSERT_TRUE(there.ok()) << buildLog(there.diagnostics);
  EXPECT_EQ(there.words, here.words);
  EXPECT_EQ(toJson(there.reflection.value()), toJson(here.reflection.value()));
  EXPECT_EQ(there.stageTimes.size(), here.stageTimes.size());

  const std::string refusal = buildLog(translateIsolated({"in.bc", bitcode}, {}, isolation).diagnostics);
  EXPECT_THAT(refusal, HasSubstr("twice"));
  EXPECT_EQ(refusal, buildLog(translate({"in.bc", bitcode}).diagnostics));
}

TEST_F(Isolated, CarriesMoreThanASocketHolds) {
  const std::string bitcode = compile("constant int table[4] = {1}; kernel void k(global int* p) { *p = table[*p]; }");
  const std::string name(4 << 20, 'n');
  EXPECT_EQ(translateIsolated({name, bitcode}, {.kernels = {"other"}}, isolation).diagnostics.at(0).input, name);
}

TEST_F(Isolated, SurvivesDamagedBitcodeAndLeavesNothingBehind) {
  const auto openFiles = [] { return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}); };
  const std::string sound = sample();
  const auto filesBefore = openFiles();
  isolation.timeLimit = 3s;
  std::mt19937 random(1);
  int refusals = 0;
  for (int round = 0; round < 200; ++round) {
    std::string damaged = sound;
    damaged[random() % damaged.size()] ^= static_cast<char>(1 << random() % 8);
    const Result result = translateIsolated({"in.bc", damaged}, {}, isolation);
    EXPECT_TRUE(result.ok() || !result.diagnostics.empty());
    refusals += result.ok() ? 0 : 1;
  }
  EXPECT_GT(refusals, 50);
  EXPECT_EQ(openFiles(), filesBefore);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

TEST_F(Isolated, KeepsTheMemoryLimit) {
  if (isolate::isSanitized()) GTEST_SKIP() << "a sanitizer needs unlimited addresses";
  isolation.memoryLimitBytes = 32 << 20;
  const Result result = translateIsolated({"in.ll", std::string(40 << 20, ' ')}, {}, isolation);
  EXPECT_EQ(buildLog(result.diagnostics),
            "in.ll: error: the translation ran out of memory at the limit of 33554432 bytes [limit-exceeded]\n");
}

TEST_F(Isolated, KeepsTheTimeLimit) {
  isolation.timeLimit = 50ms;
  EXPECT_THAT(logWithHelper("exec sleep 1000"), HasSubstr("time limit of 50 ms [limit-exceeded]"));
  EXPECT_THAT(logWithHelper("exec sleep 1000", std::string(4 << 20, 'x')), HasSubstr("time limit"));
}

TEST_F(Isolated, ExplainsAHelpersDeath) {
  EXPECT_THAT(logWithHelper("kill -SEGV $$"), HasSubstr("in.bc: error: the helper process ended by signal 11"));
  // The host is still writing, and must not get a SIGPIPE.
  EXPECT_THAT(logWithHelper("exit 3", std::string(4 << 20, 'x')), HasSubstr("ended with status 3"));
}

TEST_F(Isolated, WorksInAHostThatIgnoresItsChildren) {
  const std::string bitcode = sample();
  const auto before = std::signal(SIGCHLD, SIG_IGN);
  EXPECT_TRUE(translateIsolated({"in.bc", bitcode}, {}, isolation).ok());
  EXPECT_THAT(logWithHelper("kill -SEGV $$"), HasSubstr("[damaged-input]"));
  std::signal(SIGCHLD, before);
}

TEST_F(Isolated, ADamagedReplyIsRefusedOrHarmless) {
  const std::string reply =
      isolate::encode(translate({"in.bc", sample()}, {.debugInfo = DebugInfo::None, .reflect = true}));
  ASSERT_TRUE(isolate::decodeResult(reply));
  for (std::size_t i = 0; i < reply.size(); ++i) {
    EXPECT_FALSE(isolate::isComplete(reply.substr(0, i)));
    EXPECT_FALSE(isolate::decodeResult(reply.substr(0, i)));
    std::string damaged = reply;
    damaged[i] = static_cast<char>(~damaged[i]);
    if (const auto result = isolate::decodeResult(damaged)) {
      EXPECT_EQ(isolate::encode(*result).size(), reply.size());
    }
  }
}

}  // namespace
}  // namespace ocl2spv::test
