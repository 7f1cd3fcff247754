#pragma once

#include <string>

namespace ocl2spv::difftest {

/// Programs that LLVM has compiled for the host, which gives the answers.
class HostLibrary {
 public:
  explicit HostLibrary(const std::string& path);
  ~HostLibrary();
  HostLibrary(const HostLibrary&) = delete;
  HostLibrary& operator=(const HostLibrary&) = delete;

  /// Returns when the function does, or when it traps.
  void call(const std::string& function, const void* input, void* output) const;

 private:
  void* code_;
};

}  // namespace ocl2spv::difftest
