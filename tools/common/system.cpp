#include "common/system.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <future>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "process/child.h"
#include "process/descriptor.h"

namespace ocl2spv::inline common {
namespace {

std::atomic<bool> isInterrupted = false;

[[noreturn]] void throwSystemError(int number, const std::string& action) {
  throw std::system_error(number, std::generic_category(), action);
}

// Reads the pipe until the child has ended and said all, or its time is up.
void watch(pid_t child, int pipe, double timeLimit, Process& process) {
  constexpr std::size_t kLongestLog = 1 << 16;
  constexpr int kPollMilliseconds = 50;
  const auto start = std::chrono::steady_clock::now();
  const process::Descriptor ending(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
  if (!ending.isOpen()) throwSystemError(errno, "cannot watch a child process");
  std::array<pollfd, 2> events = {{{.fd = pipe, .events = POLLIN}, {.fd = ending.number(), .events = POLLIN}}};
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
  const process::Descriptor reading(pipe[0]);
  const process::Descriptor log(pipe[1]);
  const process::Descriptor file(output.empty() ? -1
                                                : open(output.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (!output.empty() && !file.isOpen()) throwSystemError(errno, "cannot write " + output);
  const int out = output.empty() ? log.number() : file.number();
  process::Child child(
      command, {.streams = {{STDIN_FILENO}, {STDERR_FILENO, log.number()}, {STDOUT_FILENO, out}}, .leadsGroup = true});
  Process result;
  watch(child.id(), reading.number(), timeLimit, result);
  result.status = child.end().value_or(process::Ending()).status;
  return result;
}

void handleInterrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, [](int) { isInterrupted = true; });
}

void inParallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) task(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> threads;
  if (jobs == 0) jobs = std::max(std::thread::hardware_concurrency(), 1U);
  while (threads.size() < std::min<std::size_t>(jobs, count)) threads.push_back(std::async(std::launch::async, work));
  for (std::future<void>& thread : threads) thread.get();
}

std::string siblingProgram(std::string_view name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

Words filesIn(const std::string& folder, const std::string& extension) {
  Words files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  if (files.empty()) throw std::runtime_error("no " + extension + " files in " + folder);
  std::ranges::sort(files);
  return files;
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

}  // namespace ocl2spv::inline common
