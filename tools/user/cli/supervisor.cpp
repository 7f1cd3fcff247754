#include "supervisor.h"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <utility>
#include <vector>

#include "confinement.h"
#include "job.h"
#include "messages.h"

namespace ocl2spv::cli {
namespace {

// LLVM's fatal errors and the sanitizers exit with 1, so a worker that has explained its refusal uses another status.
constexpr int kWorkerRefused = 101;

struct Worker {
  const Job* job;
  Witness witness;
  pid_t process = -1;
};

unsigned countWorkers(const Command& command) {
  if (command.parallelJobs != 0U) return command.parallelJobs.value_or(1);
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/// The caller may have left these ignored or blocked, and the worker relies on being ended by them.
void restoreEndingSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGTERM, SIGPROF}) {
    std::signal(signal, SIG_DFL);
    sigaddset(&signals, signal);
  }
  sigprocmask(SIG_UNBLOCK, &signals, nullptr);
}

[[noreturn]] void work(const Command& command, const Worker& worker, pid_t supervisor) {
  restoreEndingSignals();
  // Not SIGKILL: a worker that is just putting its output in place must get to finish that.
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  const bool isDone = getppid() == supervisor && runJob(command, *worker.job, worker.witness);
  std::_Exit(isDone ? 0 : kWorkerRefused);
}

class Supervisor {
 public:
  explicit Supervisor(const Command& command) : command_(command), mostWorkers_(countWorkers(command)) {}

  void start(const Job& job) {
    if (workers_.size() == mostWorkers_) awaitOne();
    Worker worker{.job = &job};
    const pid_t supervisor = getpid();
    worker.process = fork();
    if (worker.process == 0) work(command_, worker, supervisor);
    if (worker.process > 0) {
      workers_.push_back(std::move(worker));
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
    if (waitStatus != 0) {
      status_ = ExitStatus::Refused;
      const bool hasExplained = WIFEXITED(waitStatus) && WEXITSTATUS(waitStatus) == kWorkerRefused;
      if (!hasExplained) printDiagnostic(worker->witness.explainDeath(waitStatus, *worker->job));
    }
    workers_.erase(worker);
  }

  const Command& command_;
  std::size_t mostWorkers_;
  std::vector<Worker> workers_;
  ExitStatus status_ = ExitStatus::Done;
};

}  // namespace

ExitStatus superviseJobs(const Command& command, std::span<const Job> jobs) {
  std::signal(SIGCHLD, SIG_DFL);  // If the caller ignores it, the workers' statuses are thrown away.
  Supervisor supervisor(command);
  for (const Job& job : jobs) supervisor.start(job);
  return supervisor.finish();
}

}  // namespace ocl2spv::cli
