// LLVM's bitstream reader trusts its input: a damaged file can make it crash, spin or allocate without end.

#include "confinement.h"

#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <utility>

#include "last_words.h"

namespace ocl2spv::cli {
namespace {

constexpr bool kSanitized = OCL2SPV_SANITIZED;
constexpr double kMebibyte = 1 << 20;

// Reading a MiB of sound bitcode takes about a quarter of the time and memory that it is given here.
double defaultSeconds(double inputMebibytes) { return std::round(3 + inputMebibytes) * (kSanitized ? 10 : 1); }
std::uint64_t defaultMebibytes(double inputMebibytes) { return 1024 + std::llround(100 * inputMebibytes); }

// Processor time, unlike the wall clock, does not run out because the machine is busy.
void setTimer(double seconds) {
  constexpr long kMicro = 1'000'000;
  const auto microseconds = static_cast<long>(std::ceil(seconds * kMicro));
  const itimerval timer{.it_value = {.tv_sec = microseconds / kMicro, .tv_usec = microseconds % kMicro}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

rlim_t addressesInUse() {
  rlim_t pages = 0;
  std::array<char, 32> text{};
  const process::Descriptor status(open("/proc/self/statm", O_RDONLY | O_CLOEXEC));
  if (read(status.number(), text.data(), text.size()) > 0) std::from_chars(text.begin(), text.end(), pages);
  return pages * getpagesize();
}

std::string secondsText(double seconds) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%g s", seconds);
  return text.data();
}

void prepareForTimeLimit(const std::string& inputs, const std::string& work, double seconds, const char* moreAdvice) {
  const std::string message =
      work + " passed the time limit of " + secondsText(seconds) + "; raise --time-limit" + moreAdvice;
  prepareLastWords(Fate::OutOfTime, {.code = Code::LimitExceeded, .message = message, .input = inputs});
}

}  // namespace

Confinement::Confinement(std::string inputs, const Limits& limits, std::size_t inputBytes, bool followsClang)
    : inputs_(std::move(inputs)),
      standardError_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)),
      seconds_(limits.seconds.value_or(defaultSeconds(static_cast<double>(inputBytes) / kMebibyte))) {
  const std::uint64_t mebibytes =
      limits.mebibytes.value_or(defaultMebibytes(static_cast<double>(inputBytes) / kMebibyte));
  getrlimit(RLIMIT_AS, &memoryBefore_);
  if (mebibytes != 0 && !kSanitized) {  // A sanitizer reserves terabytes of addresses.
    const rlim_t bytes = std::min<rlim_t>(mebibytes << 20, memoryBefore_.rlim_cur);
    const rlimit memory{std::min(bytes + (followsClang ? addressesInUse() : 0), memoryBefore_.rlim_cur),
                        memoryBefore_.rlim_max};
    const std::string message =
        "translation ran out of memory at the limit of " + std::to_string(bytes >> 20) + " MiB; raise --memory-limit";
    prepareLastWords(Fate::OutOfMemory, {.code = Code::LimitExceeded, .message = message, .input = inputs_});
    setrlimit(RLIMIT_AS, &memory);
  }
  prepareForTimeLimit(inputs_, "translation", seconds_, "");
  sendLastWordsTo(standardError_.number());
  // The C library has words of its own for a damaged heap.
  const process::Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  if (!kSanitized) dup2(nowhere.number(), STDERR_FILENO);
  setTimer(seconds_);
}

void Confinement::startValidation(const Limits& asked, std::size_t moduleBytes) {
  constexpr double kSecondsPerMebibyte = 10;
  setrlimit(RLIMIT_AS, &memoryBefore_);
  resetLastWords(inputs_);
  if (!asked.seconds) {  // A limit that was given holds for both stages together.
    seconds_ = defaultSeconds(kSecondsPerMebibyte * static_cast<double>(moduleBytes) / kMebibyte);
    setTimer(seconds_);
  }
  prepareForTimeLimit(inputs_, "validation", seconds_, ", or leave out --validate");
}

Confinement::~Confinement() {
  setTimer(0);
  setrlimit(RLIMIT_AS, &memoryBefore_);
  dup2(standardError_.number(), STDERR_FILENO);
  sendLastWordsTo(STDERR_FILENO);
  resetLastWords(inputs_);
}

}  // namespace ocl2spv::cli
