#include "isolate/helper_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <limits>
#include <system_error>
#include <utility>

#include "isolate/sanitizer.h"
#include "isolate/wire.h"

namespace ocl2spv::isolate {
namespace {

constexpr std::size_t kChunkBytes = std::size_t{64} << 10;

/// The helper inherits its end of the socket and nothing else: no other file, no environment and no signal mask.
int spawn(pid_t& child, std::string path, const Isolation& isolation, int socket) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  std::string milliseconds = std::to_string(isolation.timeLimit.count());
  std::string bytes = std::to_string(isolation.memoryLimitBytes);
  const std::array<char*, 4> arguments = {path.data(), milliseconds.data(), bytes.data(), nullptr};
  // A sanitizer takes its options from the environment.
  char* const* environment = isSanitized() ? environ : &arguments.back();
  const int error = posix_spawn(&child, path.c_str(), &files, &attributes, arguments.data(), environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

bool shouldRetry(ssize_t transferred) { return transferred < 0 && (errno == EINTR || errno == EAGAIN); }

}  // namespace

HelperProcess::HelperProcess(const std::string& path, const Isolation& isolation)
    : timeLimit_(isolation.timeLimit),
      replyLimit_(isolation.memoryLimitBytes != 0 ? isolation.memoryLimitBytes : UINT64_MAX) {
  // A socket, unlike a pipe, can be written to after the helper's death without a SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot connect to a helper process");
  }
  const int error = spawn(child_, path, isolation, ends[1]);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    throw std::system_error(error, std::generic_category(), "cannot start the helper " + path);
  }
  socket_ = ends[0];
}

HelperProcess::~HelperProcess() {
  finish();
  close(socket_);
}

std::string HelperProcess::exchange(std::string_view request) {
  while (!request.empty() && await(POLLOUT)) {
    const ssize_t sent = send(socket_, request.data(), request.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (shouldRetry(sent)) continue;
    if (sent < 0) break;
    request.remove_prefix(sent);
  }

  std::string reply;
  std::string chunk(kChunkBytes, '\0');
  while (!isComplete(reply) && reply.size() <= replyLimit_ && await(POLLIN)) {
    const ssize_t received = recv(socket_, chunk.data(), chunk.size(), MSG_DONTWAIT);
    if (shouldRetry(received)) continue;
    if (received <= 0) break;
    reply.append(chunk, 0, received);
  }
  return reply;
}

bool HelperProcess::await(short events) {
  using std::chrono::milliseconds;
  for (;;) {
    milliseconds left(-1);
    if (timeLimit_.count() != 0) {
      left = timeLimit_ - std::chrono::floor<milliseconds>(std::chrono::steady_clock::now() - start_);
      timedOut_ = left.count() <= 0;
      if (timedOut_) return false;
    }
    pollfd wanted = {.fd = socket_, .events = events};
    const auto timeout = std::min<milliseconds::rep>(left.count(), std::numeric_limits<int>::max());
    const int ready = poll(&wanted, 1, static_cast<int>(timeout));
    if (ready > 0) return true;
    if (ready < 0 && errno != EINTR)
      throw std::system_error(errno, std::generic_category(), "cannot wait for the helper");
  }
}

std::optional<int> HelperProcess::finish() {
  if (child_ == 0) return std::nullopt;
  const pid_t child = std::exchange(child_, 0);
  int status = 0;
  // Asking first keeps the signal from a process that got the id after the host collected ours. A helper that is
  // already on its way out keeps its own status.
  pid_t ended = waitpid(child, &status, WNOHANG);
  if (ended == 0) {
    kill(child, SIGKILL);
    do {
      ended = waitpid(child, &status, 0);
    } while (ended < 0 && errno == EINTR);
  }
  return ended == child ? std::optional(status) : std::nullopt;
}

}  // namespace ocl2spv::isolate
