// By default, bitcode cannot end the host. The C API here is the shared library's, which has its helper beside it.
#include <gmock/gmock.h>
#include <ocl2spv/ocl2spv.h>
#include <sys/wait.h>
#include <unistd.h>

#include <memory>
#include <random>
#include <string>

#include "harness/compile.h"
#include "harness/files.h"
#include "harness/paths.h"

namespace ocl2spv::test {
namespace {

std::string guardedSample() { return compile(readFile(sourcePath("samples/sum_of_squares.cl")), {.flags = "-g"}); }

/// The bytes of the module, or else the log.
std::string outcomeOf(const std::string& bitcode, decltype(&ocl2spv_translate) call = ocl2spv_translate) {
  const ocl2spv_input input = {"in.bc", bitcode.data(), bitcode.size()};
  const std::unique_ptr<ocl2spv_result, decltype(&ocl2spv_result_destroy)> result(call(&input, 1, nullptr),
                                                                                  ocl2spv_result_destroy);
  if (!ocl2spv_result_ok(result.get())) return ocl2spv_result_log(result.get());
  return {reinterpret_cast<const char*>(ocl2spv_result_words(result.get())),
          4 * ocl2spv_result_word_count(result.get())};
}

bool isModule(const std::string& outcome) { return outcome.starts_with("\x03\x02\x23\x07"); }

TEST(Guard, GivesWhatATrustingCallGives) {
  const std::string bitcode = guardedSample();
  EXPECT_TRUE(isModule(outcomeOf(bitcode)));
  EXPECT_EQ(outcomeOf(bitcode), outcomeOf(bitcode, ocl2spv_translate_trusted));
}

TEST(Guard, AnswersEachFlippedBitAndThenSoundInputAgain) {
  const std::string bitcode = guardedSample();
  const std::string sound = outcomeOf(bitcode);
  std::mt19937 random(19);
  int crashes = 0;
  for (int round = 0; round < 2000 && crashes < 3; ++round) {
    std::string damaged = bitcode;
    char& byte = damaged[4 + random() % (damaged.size() - 4)];
    byte = static_cast<char>(byte ^ (1 << random() % 8));
    const std::string outcome = outcomeOf(damaged);
    EXPECT_TRUE(isModule(outcome) || outcome.find("error: ") != std::string::npos) << outcome;
    crashes += outcome.find("has crashed") != std::string::npos ? 1 : 0;
  }
  EXPECT_EQ(crashes, 3);
  EXPECT_EQ(outcomeOf(bitcode), sound);
}

TEST(Guard, LeavesTheHostNoChildAndServesItsFork) {
  const std::string bitcode = guardedSample();
  const std::string sound = outcomeOf(bitcode);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
  const pid_t child = fork();
  if (child == 0) _exit(outcomeOf(bitcode) == sound ? 0 : 1);
  EXPECT_EQ(outcomeOf(bitcode), sound);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace ocl2spv::test
