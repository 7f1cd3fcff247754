#pragma once

#include <sys/resource.h>

#include <cstddef>
#include <string>

#include "command.h"
#include "process/descriptor.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define OCL2SPV_SANITIZED 1
#elif defined(__has_feature)
#define OCL2SPV_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define OCL2SPV_SANITIZED 0
#endif

namespace ocl2spv::cli {

/// While one lives, the process runs under the limits and only its last words are printed.
class Confinement {
 public:
  /// The memory that the process holds already counts against the limit, unless Clang has taken it.
  Confinement(std::string inputs, const Limits& limits, std::size_t inputBytes, bool followsClang = false);
  Confinement(const Confinement&) = delete;
  Confinement& operator=(const Confinement&) = delete;
  ~Confinement();

  /// From here on only the time is limited.
  void startValidation(const Limits& asked, std::size_t moduleBytes);

 private:
  std::string inputs_;
  process::Descriptor standardError_;
  double seconds_;
  rlimit memoryBefore_{};
};

}  // namespace ocl2spv::cli
