#include "supervisor.h"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "job.h"
#include "messages.h"

namespace ocl2spv::cli {
namespace {

struct Worker {
  const Job* job;
  pid_t process = -1;
};

unsigned countWorkers(const Command& command) {
  if (command.parallelJobs != 0U) return command.parallelJobs.value_or(1);
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

[[noreturn]] void work(const Command& command, const Job& job, const FrontEnd* frontEnd, pid_t supervisor) {
  // Not SIGKILL: a worker that is just putting its output in place must get to finish that. The caller may have left
  // this one ignored or blocked.
  sigset_t ending;
  sigemptyset(&ending);
  sigaddset(&ending, SIGTERM);
  std::signal(SIGTERM, SIG_DFL);
  sigprocmask(SIG_UNBLOCK, &ending, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  std::_Exit(static_cast<int>(getppid() == supervisor ? runJob(command, job, frontEnd) : ExitStatus::Refused));
}

class Supervisor {
 public:
  Supervisor(const Command& command, const FrontEnd* frontEnd)
      : command_(command), frontEnd_(frontEnd), mostWorkers_(countWorkers(command)) {}

  void start(const Job& job) {
    if (workers_.size() == mostWorkers_) awaitOne();
    Worker worker{.job = &job};
    const pid_t supervisor = getpid();
    worker.process = fork();
    if (worker.process == 0) work(command_, job, frontEnd_, supervisor);
    if (worker.process > 0) {
      workers_.push_back(worker);
    } else {
      printDiagnostics(systemFailure(inputNames(job.inputs), "cannot start a process for the translation").diagnostics);
      status_ = ExitStatus::Refused;
    }
  }

  ExitStatus finish() {
    while (!workers_.empty()) awaitOne();
    return status_;
  }

 private:
  void awaitOne() {
    int waitStatus = 0;
    auto worker = workers_.end();
    while (worker == workers_.end()) {  // A shell that ran us by exec may have left us children of its own.
      const pid_t ended = wait(&waitStatus);
      if (ended < 0 && errno != EINTR) throw systemFailure("ocl2spv", "cannot wait for the translation");
      worker = std::ranges::find(workers_, ended, &Worker::process);
    }
    if (waitStatus != 0) status_ = ExitStatus::Refused;
    if (WIFSIGNALED(waitStatus)) {
      const std::string cause = strsignal(WTERMSIG(waitStatus));
      printDiagnostic({.code = Code::LimitExceeded,
                       .message = "translation was stopped by the system or a user (" + cause + ")",
                       .input = inputNames(worker->job->inputs)});
    }
    workers_.erase(worker);
  }

  const Command& command_;
  const FrontEnd* frontEnd_;
  std::size_t mostWorkers_;
  std::vector<Worker> workers_;
  ExitStatus status_ = ExitStatus::Done;
};

}  // namespace

ExitStatus superviseJobs(const Command& command, std::span<const Job> jobs, const FrontEnd* frontEnd) {
  if (jobs.size() == 1) return runJob(command, jobs.front(), frontEnd);
  std::signal(SIGCHLD, SIG_DFL);  // If the caller ignores it, the workers' statuses are thrown away.
  Supervisor supervisor(command, frontEnd);
  for (const Job& job : jobs) supervisor.start(job);
  return supervisor.finish();
}

}  // namespace ocl2spv::cli
