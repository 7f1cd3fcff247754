#include "process/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <string_view>
#include <system_error>
#include <utility>

namespace ocl2spv::process {
namespace {

std::vector<char*> nullTerminated(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

std::vector<char*> environmentOf(Setup& setup) {
  std::vector<char*> entries = nullTerminated(setup.environment);
  for (char** entry = environ; setup.inheritsEnvironment && entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const auto replaces = [&](std::string_view own) { return text.starts_with(own.substr(0, own.find('=') + 1)); };
    if (std::ranges::none_of(setup.environment, replaces)) entries.insert(entries.end() - 1, *entry);
  }
  return entries;
}

}  // namespace

Child::Child(std::vector<std::string> command, Setup setup) : leadsGroup_(setup.leadsGroup) {
  const std::vector<char*> arguments = nullTerminated(command);
  const std::vector<char*> environment = environmentOf(setup);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const auto& [number, source] : setup.streams) {
    if (source) {
      posix_spawn_file_actions_adddup2(&files, *source, number);
    } else {
      posix_spawn_file_actions_addopen(&files, number, "/dev/null", O_RDWR, 0);
    }
  }
  if (setup.isSealed) posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  if (!setup.folder.empty()) posix_spawn_file_actions_addchdir_np(&files, setup.folder.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  const int resetsSignals = setup.isSealed ? POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF : 0;
  posix_spawnattr_setflags(&attributes, resetsSignals | (leadsGroup_ ? POSIX_SPAWN_SETPGROUP : 0));

  const auto spawn = setup.isSealed ? posix_spawn : posix_spawnp;
  const int error = spawn(&id_, arguments.front(), &files, &attributes, arguments.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command.front());
}

std::optional<Ending> Child::wait() {
  const pid_t id = std::exchange(id_, 0);
  if (id == 0) return std::nullopt;
  int status = 0;
  rusage usage{};
  while (wait4(id, &status, 0, &usage) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return Ending{.status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status), .peakKib = usage.ru_maxrss};
}

std::optional<Ending> Child::end() {
  // An id cannot go to another process until the child is collected and its group is empty.
  siginfo_t state{};
  const bool isOurs = id_ != 0 && (leadsGroup_ || waitid(P_PID, id_, &state, WEXITED | WNOHANG | WNOWAIT) == 0);
  if (isOurs) kill(leadsGroup_ ? -id_ : id_, SIGKILL);
  return wait();
}

}  // namespace ocl2spv::process
