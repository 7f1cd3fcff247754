// LLVM's bitstream reader trusts its input: a damaged file can make it crash, spin or allocate without end.

#include "confinement.h"

#include <fcntl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string_view>
#include <tuple>

#include "messages.h"

namespace ocl2spv::cli {
namespace {

constexpr bool kSanitized = OCL2SPV_SANITIZED;
constexpr double kMebibyte = 1 << 20;
constexpr std::string_view kOutOfMemory = "out of memory";  // LLVM's own last words when malloc fails.

struct AppliedLimits {
  double seconds = 0;
  std::uint64_t mebibytes = 0;
  bool isValidating = false;
};

// Reading a MiB of sound bitcode takes about a quarter of the time and memory that it is given here.
AppliedLimits chooseLimits(const Limits& asked, std::size_t inputBytes) {
  const double size = static_cast<double>(inputBytes) / kMebibyte;
  const double slowdown = kSanitized ? 10 : 1;
  return {.seconds = asked.seconds.value_or(std::round(3 + size) * slowdown),
          .mebibytes = asked.mebibytes.value_or(1024 + std::llround(100 * size))};
}

// Processor time, unlike the wall clock, does not run out because the machine is busy. SIGPROF ends the process.
void setTimer(double seconds) {
  constexpr long kMicro = 1'000'000;
  const auto microseconds = static_cast<long>(std::ceil(seconds * kMicro));
  const itimerval timer{.it_value = {.tv_sec = microseconds / kMicro, .tv_usec = microseconds % kMicro}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

// The library would turn std::bad_alloc into a diagnostic of its own, which could not name the limit.
[[noreturn]] void dieOfMemory() {
  printMessage(kOutOfMemory);
  std::abort();
}

std::string secondsText(double seconds) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%g s", seconds);
  return text.data();
}

std::string endText(int waitStatus) {
  return WIFSIGNALED(waitStatus) ? strsignal(WTERMSIG(waitStatus))
                                 : "exit status " + std::to_string(WEXITSTATUS(waitStatus));
}

Diagnostic explainConfinedDeath(int waitStatus, const AppliedLimits& limits, std::string_view lastWords) {
  const int signal = WIFSIGNALED(waitStatus) ? WTERMSIG(waitStatus) : 0;
  if (signal == SIGPROF) {
    const std::string limit = " passed the time limit of " + secondsText(limits.seconds) + "; raise --time-limit";
    return {
        .code = Code::LimitExceeded,
        .message = limits.isValidating ? "validation" + limit + ", or leave out --validate" : "translation" + limit};
  }
  if (limits.isValidating)
    return {.code = Code::Internal, .message = "validation failed (" + endText(waitStatus) + "); please report this"};
  if (lastWords.find(kOutOfMemory) != std::string_view::npos) {
    const std::string limit =
        limits.mebibytes == 0 ? "" : " at the limit of " + std::to_string(limits.mebibytes) + " MiB";
    return {.code = Code::LimitExceeded, .message = "translation ran out of memory" + limit + "; raise --memory-limit"};
  }
  return {.code = Code::DamagedInput,
          .message = "the file is damaged, or nests too deeply to be read (" + endText(waitStatus) +
                     "); if llvm-dis reads it, please report a fault in ocl2spv"};
}

bool cameFromOutside(int waitStatus) {
  constexpr std::array kSignals = {SIGKILL, SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGXCPU};
  return WIFSIGNALED(waitStatus) && std::ranges::count(kSignals, WTERMSIG(waitStatus)) != 0;
}

}  // namespace

Witness::Witness() : record_(process::Descriptor::inMemory()) {}

Diagnostic Witness::explainDeath(int waitStatus, const Job& job) const {
  AppliedLimits limits;
  const bool wasConfined = pread(record_.number(), &limits, sizeof limits, 0) == sizeof limits;
  std::string lastWords(std::size_t{64} << 10, '\0');
  lastWords.resize(std::max<ssize_t>(0, pread(record_.number(), lastWords.data(), lastWords.size(), sizeof limits)));
  if (kSanitized) printMessage(lastWords);

  Diagnostic diagnostic;
  if (cameFromOutside(waitStatus)) {
    diagnostic = {.code = Code::LimitExceeded,
                  .message = "translation was stopped by the system or a user (" + endText(waitStatus) + ")"};
  } else if (wasConfined) {
    diagnostic = explainConfinedDeath(waitStatus, limits, lastWords);
  } else {
    diagnostic = {.code = Code::Internal,
                  .message = "ocl2spv failed (" + endText(waitStatus) + "); please report this"};
  }
  diagnostic.input = inputNames(job.inputs);
  return diagnostic;
}

Confinement::Confinement(const Witness& witness, const Limits& limits, std::size_t inputBytes)
    : witness_(witness), standardError_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)) {
  AppliedLimits applied = chooseLimits(limits, inputBytes);
  getrlimit(RLIMIT_AS, &memoryBefore_);
  if (kSanitized) applied.mebibytes = 0;  // A sanitizer reserves terabytes of addresses.
  if (applied.mebibytes != 0) {
    const rlimit memory{std::min<rlim_t>(applied.mebibytes << 20, memoryBefore_.rlim_cur), memoryBefore_.rlim_max};
    applied.mebibytes = memory.rlim_cur >> 20;
    setrlimit(RLIMIT_AS, &memory);
  }
  const rlimit noCoreFile{};
  setrlimit(RLIMIT_CORE, &noCoreFile);

  process::writeAll(witness.record_.number(), {reinterpret_cast<const char*>(&applied), sizeof applied});
  dup2(witness.record_.number(), STDERR_FILENO);
  std::set_new_handler(dieOfMemory);
  setTimer(applied.seconds);
}

void Confinement::startValidation(const Limits& asked, std::size_t moduleBytes) {
  constexpr double kSecondsPerMebibyte = 10;
  AppliedLimits applied =
      chooseLimits(asked, static_cast<std::size_t>(kSecondsPerMebibyte * static_cast<double>(moduleBytes)));
  applied.isValidating = true;
  std::ignore = pwrite(witness_.record_.number(), &applied, sizeof applied, 0);
  std::set_new_handler(nullptr);
  setrlimit(RLIMIT_AS, &memoryBefore_);
  if (!asked.seconds) setTimer(applied.seconds);  // A limit that was given holds for both stages together.
}

Confinement::~Confinement() {
  setTimer(0);
  std::set_new_handler(nullptr);
  setrlimit(RLIMIT_AS, &memoryBefore_);
  dup2(standardError_.number(), STDERR_FILENO);
  std::ignore = ftruncate(witness_.record_.number(), 0);
}

}  // namespace ocl2spv::cli
