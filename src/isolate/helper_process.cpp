#include "isolate/helper_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "isolate/sanitizer.h"
#include "isolate/wire.h"

namespace ocl2spv::isolate {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{16} << 10;

bool shouldRetry(ssize_t transferred) { return transferred < 0 && (errno == EINTR || errno == EAGAIN); }

}  // namespace

HelperProcess::HelperProcess(const std::vector<std::string>& command, const Isolation& isolation)
    : timeLimit_(isolation.timeLimit),
      replyLimit_(isolation.memoryLimitBytes != 0 ? isolation.memoryLimitBytes : UINT64_MAX) {
  // A socket, unlike a pipe, can be written to after the helper's death without a SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot connect to a helper process");
  }
  socket_ = process::Descriptor(ends[0]);
  const process::Descriptor farEnd(ends[1]);
  // What the host prints to a standard stream that it has closed must not reach the helper.
  if (socket_.number() <= STDERR_FILENO)
    socket_ = process::Descriptor(fcntl(ends[0], F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  // The helper inherits its end of the socket and nothing else, but a sanitizer takes its options from the environment.
  process::Setup setup = {.streams = {{STDIN_FILENO, farEnd.number()}, {STDOUT_FILENO}, {STDERR_FILENO}},
                          .inheritsEnvironment = isSanitized(),
                          .isSealed = true};
  if (const char* verifies = std::getenv("OCL2SPV_VERIFY_EACH"))
    setup.environment = {std::string("OCL2SPV_VERIFY_EACH=") + verifies};
  try {
    child_.emplace(command, setup);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot start the helper " + command.front());
  }
}

std::string HelperProcess::exchange(std::string_view request, const Options& options) {
  const Budget patience(options, {});
  while (!request.empty() && await(POLLOUT, patience)) {
    const ssize_t sent = send(socket_.number(), request.data(), request.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (shouldRetry(sent)) continue;
    if (sent < 0) break;
    request.remove_prefix(sent);
  }

  std::string reply;
  std::array<char, kChunkBytes> chunk;  // NOLINT(*-member-init): clearing it would cost more than a small reply.
  while (!isComplete(reply) && reply.size() <= replyLimit_ && await(POLLIN, patience)) {
    const ssize_t received = recv(socket_.number(), chunk.data(), chunk.size(), MSG_DONTWAIT);
    if (shouldRetry(received)) continue;
    if (received <= 0) break;
    reply.append(chunk.data(), received);
  }
  return reply;
}

bool HelperProcess::await(short events, const Budget& patience) {
  using std::chrono::milliseconds;
  constexpr milliseconds kLongestWait(10);
  for (;;) {
    patience.checkPatience();
    timedOut_ = timeLimit_.count() != 0 &&
                std::chrono::floor<milliseconds>(std::chrono::steady_clock::now() - start_) >= timeLimit_;
    if (timedOut_) return false;
    pollfd wanted = {.fd = socket_.number(), .events = events};
    const int ready = poll(&wanted, 1, kLongestWait.count());
    if (ready > 0) return true;
    if (ready < 0 && errno != EINTR)
      throw std::system_error(errno, std::generic_category(), "cannot wait for the helper");
  }
}

}  // namespace ocl2spv::isolate
