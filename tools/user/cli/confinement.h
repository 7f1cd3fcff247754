#pragma once

#include <sys/resource.h>

#include <cstddef>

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

/// What a worker shares with its supervisor, so that its death can be explained.
class Witness {
 public:
  Witness();

  /// Why the worker ended without finishing. `waitStatus` is what waitpid gave.
  [[nodiscard]] Diagnostic explainDeath(int waitStatus, const Job& job) const;

 private:
  friend class Confinement;

  /// Starts with the limits while they apply; what LLVM prints on its way down follows them.
  process::Descriptor record_;
};

/// While one lives, the worker runs under the limits, and what is printed goes to the witness and not to the user.
class Confinement {
 public:
  Confinement(const Witness& witness, const Limits& limits, std::size_t inputBytes);
  Confinement(const Confinement&) = delete;
  Confinement& operator=(const Confinement&) = delete;
  ~Confinement();

  /// From here on only the time is limited.
  void startValidation(const Limits& asked, std::size_t moduleBytes);

 private:
  const Witness& witness_;
  process::Descriptor standardError_;
  rlimit memoryBefore_{};
};

}  // namespace ocl2spv::cli
