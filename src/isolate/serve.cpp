// A helper is started as HELPER MILLISECONDS BYTES, and serves one call over the socket that is its standard input.
#include <llvm/Support/ErrorHandling.h>
#include <sys/resource.h>
#include <unistd.h>
#include <ocl2spv/ocl2spv.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <optional>
#include <string>
#include <string_view>

#include "isolate/errand.h"
#include "isolate/sanitizer.h"
#include "isolate/wire.h"

namespace ocl2spv::isolate {
namespace {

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

  std::set_new_handler([] { _exit(kExitOutOfMemory); });
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { _exit(kExitOutOfMemory); });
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

}  // namespace

int serve(int argc, char** argv, llvm::function_ref<std::optional<std::string>(std::string_view)> other) {
  if (argc != 3) {
    std::fputs("This helper is started by the ocl2spv library, not by hand.\n", stderr);
    return kExitBadRequest;
  }
  confine(std::strtoull(argv[1], nullptr, 10), std::strtoull(argv[2], nullptr, 10));
  const std::string message = receive();
  std::optional<std::string> answer;
  if (std::optional<Request> request = decodeRequest(message)) {
    request->options.leakMemory = true;
    answer = encode(translate(request->inputs, request->options));
  } else if (other) {
    answer = other(message);
  }
  if (!answer) return kExitBadRequest;
  return reply(*answer) ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace ocl2spv::isolate
