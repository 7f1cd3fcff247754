#pragma once

#include <ocl2spv/export.h>
#include <ocl2spv/ocl2spv.hpp>

#include <chrono>
#include <cstdint>
#include <span>
#include <string>

namespace ocl2spv {

/// How the helper process runs. A limit of 0 is none.
struct Isolation {
  /// The path of ocl2spv-helper. Empty: the one that was installed with the library.
  std::string helper;
  /// On the wall clock, for the whole call.
  std::chrono::milliseconds timeLimit{10'000};
  /// Of the helper's address space.
  std::uint64_t memoryLimitBytes = std::uint64_t{2} << 30;
};

/// Like translate, and with the same result, but in a new process. Input that makes LLVM's reader crash, spin or
/// allocate without end gets a diagnostic. Safe from many threads.
OCL2SPV_API Result translateIsolated(std::span<const Input> inputs, const Options& options = {},
                                     const Isolation& isolation = {});
OCL2SPV_API Result translateIsolated(const Input& input, const Options& options = {}, const Isolation& isolation = {});

}  // namespace ocl2spv
