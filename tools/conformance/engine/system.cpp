#include "engine/system.h"

#include <fcntl.h>
#include <llvm/ADT/ScopeExit.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <mutex>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <thread>

namespace ocl2spv::conformance {
namespace {

std::atomic<bool> isInterrupted = false;

[[noreturn]] void throwSystemError(int number, const std::string& action) {
  throw std::system_error(number, std::generic_category(), action);
}

pid_t spawn(Words command, int log, const std::string& output) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, log, STDERR_FILENO);
  if (output.empty()) {
    posix_spawn_file_actions_adddup2(&files, log, STDOUT_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments.front(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throwSystemError(error, "cannot start " + command.front());
  return child;
}

// Reads the pipe until the child has ended and said all, or its time is up.
void watch(pid_t child, int pipe, double timeLimit, Process& process) {
  constexpr std::size_t kLongestLog = 1 << 16;
  constexpr int kPollMilliseconds = 50;
  const auto start = std::chrono::steady_clock::now();
  const int ending = static_cast<int>(syscall(SYS_pidfd_open, child, 0));
  if (ending < 0) throwSystemError(errno, "cannot watch a child process");
  const llvm::scope_exit closeEnding([&] { close(ending); });
  std::array<pollfd, 2> events = {{{.fd = pipe, .events = POLLIN}, {.fd = ending, .events = POLLIN}}};
  while (!process.timedOut) {
    if (isInterrupted) throw std::runtime_error("interrupted");
    if (poll(events.data(), events.size(), kPollMilliseconds) < 0) continue;
    process.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (events[0].revents != 0) {
      std::array<char, 4096> buffer{};
      const ssize_t size = read(pipe, buffer.data(), buffer.size());
      if (size <= 0) events[0].fd = -1;
      if (size > 0 && process.log.size() < kLongestLog) process.log.append(buffer.data(), size);
    } else if (events[1].revents != 0) {
      return;
    }
    process.timedOut = process.seconds > timeLimit;
  }
}

}  // namespace

Process runProcess(const Words& command, double timeLimit, const std::string& output) {
  std::array<int, 2> pipe{};
  if (pipe2(pipe.data(), O_CLOEXEC) != 0) throwSystemError(errno, "cannot make a pipe");
  const llvm::scope_exit closePipe([&] { std::ranges::for_each(pipe, close); });
  Process process;
  int waitStatus = 0;
  {
    const pid_t child = spawn(command, pipe[1], output);
    // The child is not reaped before the kill, so its number cannot have gone to another process.
    const llvm::scope_exit endGroup([&] {
      kill(-child, SIGKILL);
      while (waitpid(child, &waitStatus, 0) < 0 && errno == EINTR) continue;
    });
    watch(child, pipe[0], timeLimit, process);
  }
  process.status = WIFSIGNALED(waitStatus) ? -WTERMSIG(waitStatus) : WEXITSTATUS(waitStatus);
  return process;
}

void handleInterrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, [](int) { isInterrupted = true; });
}

void inParallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  std::once_flag firstFailure;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) task(index);
    } catch (...) {
      next = count;
      std::call_once(firstFailure, [&] { failure = std::current_exception(); });
    }
  };
  std::vector<std::jthread> threads;
  if (jobs == 0) jobs = std::max(std::thread::hardware_concurrency(), 1U);
  while (threads.size() < std::min<std::size_t>(jobs, count)) threads.emplace_back(work);
  threads.clear();
  if (failure) std::rethrow_exception(failure);
}

std::string siblingProgram(std::string_view name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

std::string readFile(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throwSystemError(errno, "cannot read " + path.string());
  if (std::filesystem::is_directory(path)) throwSystemError(EISDIR, "cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  file << bytes << std::flush;
  if (!file) throwSystemError(errno, "cannot write " + path.string());
}

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "ocl2spv-XXXXXX";
  if (!mkdtemp(pattern.data())) throwSystemError(errno, "cannot make a temporary folder");
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  if (!isKept_) std::filesystem::remove_all(folder_, ignored);
}

}  // namespace ocl2spv::conformance
