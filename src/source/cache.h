#pragma once

#include <optional>
#include <span>
#include <string>

#include "dialect/compilation.h"
#include "isolate/wire.h"

namespace ocl2spv::source {

/// Empty if the user has no folder for caches.
std::string folderOf(const Cache& cache);

/// The place of one call's result in its cache. Its name is a digest of the call and of this build of ocl2spv. What
/// Clang has found on the disk is known only afterwards, so it is stored with the result and looked at again for a hit.
///
/// Whatever goes wrong is only a miss. So is each call without a cache.
class CacheEntry {
 public:
  explicit CacheEntry(const isolate::SourceRequest& request);

  [[nodiscard]] std::optional<SourceResult> load() const;
  void store(const SourceResult& result, std::span<const dialect::Probe> probes) const;

 private:
  std::string folder_;
  std::string path_;  ///< Empty if there is no cache to use.
  std::uint64_t mostBytes_ = 0;
};

}  // namespace ocl2spv::source
