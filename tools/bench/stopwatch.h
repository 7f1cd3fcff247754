#pragma once

#include <chrono>

namespace ocl2spv::bench {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// The wall time of `work`, in milliseconds.
template <typename Work>
double timed(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return Milliseconds(std::chrono::steady_clock::now() - start).count();
}

}  // namespace ocl2spv::bench
