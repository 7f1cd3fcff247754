#include "last_words.h"

#include <llvm/Support/ErrorHandling.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string_view>

#include "command.h"
#include "process/descriptor.h"
#include "support/text.h"

namespace ocl2spv::cli {
namespace {

constexpr std::size_t kLongestNames = 1024;
constexpr std::size_t kLongestLine = 2048;

std::array<std::array<char, kLongestLine>, 3> lastWords;
int listener = STDERR_FILENO;

[[noreturn]] void endWith(Fate fate, const char* cause = nullptr) {
  // In one piece, so that the lines of parallel jobs do not mix.
  const std::string_view words = lastWords[static_cast<std::size_t>(fate)].data();
  const std::size_t code = std::min(words.rfind(" ["), words.size());
  std::array<char, 2 * kLongestLine> line{};
  char* end = std::ranges::copy(words.substr(0, code), line.data()).out;
  if (cause != nullptr) end = stpcpy(stpcpy(stpcpy(end, " ("), cause), ")");
  end = stpcpy(std::ranges::copy(words.substr(code), end).out, "\n");
  process::writeAll(listener, {line.data(), end});
  std::_Exit(static_cast<int>(ExitStatus::Refused));
}

void onSignal(int signal) {
  if (signal == SIGPROF) endWith(Fate::OutOfTime);
  endWith(Fate::Crash, sigdescr_np(signal));
}

}  // namespace

void catchFatalEvents() {
  static std::array<char, std::size_t{64} << 10> spareStack;  // The crash may be that the usual one is full.
  const stack_t stack{.ss_sp = spareStack.data(), .ss_size = spareStack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = onSignal;
  action.sa_flags = SA_ONSTACK;
  sigemptyset(&action.sa_mask);
  constexpr std::array kSignals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGPROF};
  for (const int signal : kSignals) sigaddset(&action.sa_mask, signal);
  for (const int signal : kSignals) sigaction(signal, &action, nullptr);
  sigprocmask(SIG_UNBLOCK, &action.sa_mask, nullptr);
  // The library would turn std::bad_alloc into a diagnostic of its own, which could not name the limit.
  std::set_new_handler([] { endWith(Fate::OutOfMemory); });
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { endWith(Fate::OutOfMemory); });
  llvm::install_fatal_error_handler([](void*, const char*, bool) { endWith(Fate::Crash); });
}

void prepareLastWords(Fate fate, const Diagnostic& diagnostic) {
  Diagnostic shortened = diagnostic;
  shortened.input = visibleLines(diagnostic.input).substr(0, kLongestNames);
  auto& line = lastWords[static_cast<std::size_t>(fate)];
  line[format(shortened).copy(line.data(), line.size() - 1)] = '\0';
}

void resetLastWords(const std::string& inputs) {
  prepareLastWords(Fate::Crash,
                   {.code = Code::Internal, .message = "ocl2spv failed; please report this", .input = inputs});
  prepareLastWords(Fate::OutOfMemory, {.code = Code::LimitExceeded, .message = "out of memory", .input = inputs});
}

void blameCrashOnInput(const std::string& inputs) {
  prepareLastWords(Fate::Crash,
                   {.code = Code::DamagedInput,
                    .message = "the file is damaged, or nests too deeply to be read; if llvm-dis reads it, "
                               "please report a fault in ocl2spv",
                    .input = inputs});
}

void sendLastWordsTo(int descriptor) { listener = descriptor; }

}  // namespace ocl2spv::cli
