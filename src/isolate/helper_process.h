#pragma once

#include <ocl2spv/isolated.hpp>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "process/child.h"
#include "process/descriptor.h"
#include "support/budget.h"

namespace ocl2spv::isolate {

/// One run of the helper, seen from the host. It changes no signal handler and no limit of the host.
/// A failed system call throws std::system_error.
class HelperProcess {
 public:
  HelperProcess(const std::vector<std::string>& command, const Isolation& isolation);

  /// The reply, or as much as came before the helper ended or the time ran out.
  /// Throws Cancelled once the options' shouldStop or time limit says so.
  std::string exchange(std::string_view request, const Options& options);

  [[nodiscard]] bool timedOut() const { return timedOut_; }

  /// Ends the helper if it still runs. Unset if the host has collected the child itself.
  std::optional<process::Ending> finish() { return child_->end(); }
  std::optional<process::Ending> wait() { return child_->wait(); }

  [[nodiscard]] int socket() const { return socket_.number(); }
  void forgetSocket() { socket_.forget(); }

 private:
  bool await(short events, const Budget& patience);

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::milliseconds timeLimit_;
  std::uint64_t replyLimit_;
  process::Descriptor socket_;
  std::optional<process::Child> child_;
  bool timedOut_ = false;
};

}  // namespace ocl2spv::isolate
