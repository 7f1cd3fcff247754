// What one translation may spend: steps of expansion, and the caller's patience.
#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include <chrono>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>

#include "support/refusal.h"

namespace ocl2spv {

/// No Refusal, since no stage is to catch it and go on.
struct Cancelled : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Budget {
 public:
  using Clock = std::chrono::steady_clock;

  Budget(const Options& options, std::span<const Input> inputs);
  /// Raises the limit for input that is no file.
  void addInput(std::uint64_t bytes);

  /// Only counts, so LLVM may be on the stack.
  void spend(std::uint64_t steps) { spent_ += steps; }
  [[nodiscard]] bool isSpent() const { return spent_ > limit_; }
  [[nodiscard]] std::uint64_t limit() const { return limit_; }

  /// `construct` is what has grown, as the subject of a sentence.
  [[nodiscard]] Refusal refusalOf(const std::string& construct) const;
  /// Spends, and throws that refusal or Cancelled.
  void charge(std::uint64_t steps, const char* construct) {
    spend(steps);
    if (isSpent()) throw refusalOf(construct);
    poll();
  }

  /// Throws Cancelled. `poll` is for small steps, and looks only now and then.
  void checkPatience() const;
  void poll() {
    if (++polls_ % kPollsPerLook == 0) checkPatience();
  }

 private:
  static constexpr unsigned kPollsPerLook = 256;

  const Options& options_;
  Clock::time_point start_ = Clock::now();
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  unsigned polls_ = 0;
};

}  // namespace ocl2spv
