// A helper is started as HELPER MILLISECONDS BYTES, and serves one call over the socket that is its standard input.
// As HELPER --resident, it serves one after another.
#include "translate/serve.h"

#include <llvm/Support/ErrorHandling.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#include <ocl2spv/ocl2spv.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "isolate/guard.h"
#include "isolate/sanitizer.h"
#include "isolate/wire.h"
#include "support/budget.h"

namespace ocl2spv::isolate {
namespace {

constexpr int kIdleMilliseconds = 30'000;

/// The host of a resident helper cannot see its status.
[[noreturn]] void endWith(int status) {
  const auto lastWord = static_cast<char>(status);
  std::ignore = write(STDIN_FILENO, &lastWord, 1);
  _exit(status);
}

void lowerLimit(int resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_cur, value);
  setrlimit(resource, &limit);
}

void confine(std::uint64_t milliseconds, std::uint64_t bytes) {
  lowerLimit(RLIMIT_CORE, 0);
  // The host keeps the time. This ends a helper whose host has died.
  if (milliseconds != 0) lowerLimit(RLIMIT_CPU, milliseconds / 1000 + 2);
  if (bytes != 0 && !isSanitized()) lowerLimit(RLIMIT_AS, bytes);

  std::set_new_handler([] { endWith(kExitOutOfMemory); });
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { endWith(kExitOutOfMemory); });
  llvm::install_fatal_error_handler([](void*, const char*, bool) { std::abort(); });
}

std::string receive() {
  std::string message;
  std::array<char, 16384> chunk{};
  while (!isComplete(message)) {
    const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
    if (count <= 0) break;
    message.append(chunk.data(), count);
  }
  return message;
}

bool reply(std::string_view message) {
  while (!message.empty()) {
    const ssize_t count = write(STDIN_FILENO, message.data(), message.size());
    if (count <= 0) return false;
    message.remove_prefix(count);
  }
  return true;
}

/// Far more than sound input of this size takes within its budget.
void allowFor(const Request& request) {
  constexpr double kBaseSeconds = 10;
  constexpr double kSecondsPerUnit = 4e-6;
  constexpr double kBaseBytes = 2e9;
  constexpr double kBytesPerUnit = 400;
  auto units = static_cast<double>(Budget(request.options, request.inputs).limit());
  for (const Input& input : request.inputs) units += static_cast<double>(input.bytes.size());
  const itimerval time{
      .it_value = {.tv_sec = static_cast<time_t>(std::min(kBaseSeconds + kSecondsPerUnit * units, 1e8))}};
  setitimer(ITIMER_PROF, &time, nullptr);
  rlimit memory{};
  getrlimit(RLIMIT_AS, &memory);
  memory.rlim_cur = std::min(memory.rlim_max, static_cast<rlim_t>(std::min(kBaseBytes + kBytesPerUnit * units, 1e18)));
  if (!isSanitized()) setrlimit(RLIMIT_AS, &memory);
}

bool awaitSocket(short event, int milliseconds) {
  pollfd wanted{.fd = STDIN_FILENO, .events = event};
  int ready = 0;
  while ((ready = poll(&wanted, 1, milliseconds)) < 0 && errno == EINTR) {
  }
  return ready > 0;
}

int reside() {
  if (const pid_t resident = fork(); resident != 0) return resident > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
  setsid();
  std::ignore = chdir("/");
  confine(0, 0);
  std::signal(SIGPROF, [](int) { endWith(kExitOutOfTime); });
  // The host shuts the socket to cancel a call.
  std::thread([] {
    awaitSocket(POLLRDHUP, -1);
    _exit(EXIT_SUCCESS);
  }).detach();
  while (awaitSocket(POLLIN, kIdleMilliseconds)) {
    const std::string message = receive();
    std::optional<Request> request = decodeRequest(message);
    if (!request) endWith(kExitBadRequest);
    allowFor(*request);
    request->options.trustInput = true;
    request->options.leakMemory = false;
    if (!reply(encode(translate(request->inputs, request->options)))) break;
  }
  return EXIT_SUCCESS;
}

}  // namespace

int serve(int argc, char** argv, llvm::function_ref<std::optional<std::string>(std::string_view)> other) {
  if (argc == 2 && argv[1] == kResidentArgument) return reside();
  if (argc != 3) {
    std::fputs("This helper is started by the ocl2spv library, not by hand.\n", stderr);
    return kExitBadRequest;
  }
  confine(std::strtoull(argv[1], nullptr, 10), std::strtoull(argv[2], nullptr, 10));
  const std::string message = receive();
  std::optional<std::string> answer;
  if (std::optional<Request> request = decodeRequest(message)) {
    request->options.leakMemory = request->options.trustInput = true;
    answer = encode(translate(request->inputs, request->options));
  } else if (other) {
    answer = other(message);
  }
  if (!answer) return kExitBadRequest;
  return reply(*answer) ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace ocl2spv::isolate
