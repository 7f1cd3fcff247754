#include "engine/sweep.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <mutex>
#include <string>
#include <utility>

#include "engine/cases.h"
#include "engine/trial.h"

namespace ocl2spv::conformance {
namespace {

/// One line that is rewritten on a terminal, and a line for each tenth in a log.
class Progress {
 public:
  Progress(std::size_t total, bool isShown) : total_(total), isShown_(isShown) {}

  void advance(bool failed) {
    constexpr std::size_t kLogLines = 10;
    const std::scoped_lock lock(mutex_);
    ++done_;
    failed_ += failed;
    const bool isLive = llvm::errs().is_displayed();
    if (!isShown_ || (!isLive && done_ * kLogLines / total_ == (done_ - 1) * kLogLines / total_)) return;
    llvm::errs() << "[" + std::to_string(done_) + "/" + std::to_string(total_) + "] " + std::to_string(failed_) +
                        " failed" + (isLive && done_ < total_ ? "\r" : "\n");
  }

 private:
  std::mutex mutex_;
  std::size_t total_;
  bool isShown_;
  std::size_t done_ = 0;
  std::size_t failed_ = 0;
};

// Within each environment, ocl2spv comes first and the peers follow in their order.
std::vector<Column> columnsFor(const Settings& settings) {
  Words translators = {"ocl2spv"};
  for (const Words& peer : settings.peers) {
    std::string title = llvm::sys::path::filename(peer.front()).str();
    if (llvm::is_contained(translators, title)) title += " #" + std::to_string(translators.size() + 1);
    translators.push_back(title);
  }
  std::vector<Column> columns;
  for (const Environment environment :
       settings.environments.empty() ? std::vector{Environment::Any} : settings.environments) {
    for (const std::string& translator : translators) {
      columns.push_back({translator, std::string(name(environment)), translator != translators.front()});
    }
  }
  return columns;
}

Words ownCommand(const Case& subject, const Settings& settings) {
  Words command = {settings.ocl2spv, "--target-env={env}"};
  llvm::append_range(command, settings.flags);
  if (!sourceLanguage(subject).empty()) llvm::append_range(command, settings.sourceFlags);
  llvm::append_values(command, "{in}", "-o", "{out}");
  return command;
}

void fillRow(Row& row, const std::vector<Column>& columns, const Settings& settings) {
  const Scratch scratch;
  const Case& subject = row.subject;
  inspect(row.subject, settings, scratch);
  for (const auto [index, column] : llvm::enumerate(columns)) {
    const std::size_t translator = index % (settings.peers.size() + 1);
    const Words command = column.isPeer ? settings.peers[translator - 1] : ownCommand(subject, settings);
    Outcome& outcome = row.outcomes.emplace_back(judge(subject, column, command, settings, scratch));
    if (column.isPeer || outcome.verdict == Verdict::Unsupported) continue;
    outcome.isExpected = outcome.failed()
                             ? settings.expectations.excuses(subject.name, column.environment, outcome.message)
                             : settings.expectations.lists(subject.name, column.environment);
  }
}

}  // namespace

Results sweep(std::vector<Case> cases, const Settings& settings) {
  handleInterrupts();
  Results results{.columns = columnsFor(settings)};
  for (Case& subject : cases) results.rows.push_back({.subject = std::move(subject)});
  Progress progress(results.rows.size(), settings.showsProgress);
  inParallel(results.rows.size(), settings.jobs, [&](std::size_t index) {
    fillRow(results.rows[index], results.columns, settings);
    progress.advance(results.failuresOf(results.rows[index]) != 0);
  });
  return results;
}

}  // namespace ocl2spv::conformance
