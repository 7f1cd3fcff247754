#pragma once

#include <sys/types.h>
#include <ocl2spv/isolated.hpp>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace ocl2spv::isolate {

/// One run of the helper, seen from the host. It changes no signal handler and no limit of the host.
/// A failed system call throws std::system_error.
class HelperProcess {
 public:
  HelperProcess(const std::string& path, const Isolation& isolation);
  HelperProcess(const HelperProcess&) = delete;
  HelperProcess& operator=(const HelperProcess&) = delete;
  ~HelperProcess();

  /// The reply, or as much as came before the helper ended or the time ran out.
  std::string exchange(std::string_view request);

  [[nodiscard]] bool timedOut() const { return timedOut_; }

  /// Ends the helper if it still runs. The wait status is unset if the host has collected the child itself.
  std::optional<int> finish();

 private:
  bool await(short events);

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::milliseconds timeLimit_;
  std::uint64_t replyLimit_;
  int socket_ = -1;
  pid_t child_ = 0;
  bool timedOut_ = false;
};

}  // namespace ocl2spv::isolate
