// LLVM prunes the folder. It does not write the entries: its localCache installs signal handlers in the host, and ends
// the process when the disk is full.
#include "source/cache.h"

#include <fcntl.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <tuple>

#include "frontend/frontend.h"
#include "process/descriptor.h"
#include "source/build_id.h"

namespace ocl2spv::source {
namespace {

namespace fs = llvm::sys::fs;

/// LLVM prunes only files that start so.
constexpr llvm::StringLiteral kEntryPrefix = "/llvmcache-";
/// Each store looks at all of them.
constexpr std::uint64_t kMostEntries = 2000;

std::string keyOf(isolate::SourceRequest request, llvm::StringRef currentFolder) {
  request.cache.reset();
  request.options.timeLimit = {};
  llvm::BLAKE3 digest;
  const auto add = [&](llvm::StringRef part) {
    digest.update(std::to_string(part.size()) + ":");
    digest.update(part);
  };
  add(buildId());
  add(isolate::encode(request));
  add(currentFolder);
  // Clang's driver reads these.
  for (const char* variable :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH", "OBJCPLUS_INCLUDE_PATH"})
    add(std::getenv(variable));
  return llvm::toHex(digest.final(), /*LowerCase=*/true);
}

/// Whoever can write there could choose the code that the user runs. Only the user can read an entry in any case.
bool makePrivateFolder(const std::string& folder) {
  struct stat status{};
  if (stat(folder.c_str(), &status) != 0) {
    if (fs::create_directories(folder, /*IgnoreExisting=*/true, fs::owner_all) || stat(folder.c_str(), &status) != 0)
      return false;
  }
  return S_ISDIR(status.st_mode) && status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

std::string checksumOf(llvm::StringRef content) { return llvm::utohexstr(llvm::xxh3_64bits(content), false, 16); }

/// Past its limit on file size, the host would get a signal that ends it.
bool mayWrite(std::uint64_t bytes) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes <= limit.rlim_cur;
}

}  // namespace

std::string folderOf(const Cache& cache) {
  llvm::SmallString<128> folder;
  if (!cache.folder.empty() || !llvm::sys::path::cache_directory(folder)) return cache.folder;
  return std::string(folder) + "/ocl2spv/programs";
}

CacheEntry::CacheEntry(const isolate::SourceRequest& request) {
  llvm::SmallString<128> current;
  if (!request.cache || request.cache->mostBytes == 0 || buildId().empty() || fs::current_path(current)) return;
  folder_ = folderOf(*request.cache);
  mostBytes_ = request.cache->mostBytes;
  if (makePrivateFolder(folder_)) path_ = folder_ + kEntryPrefix.str() + keyOf(request, current);
}

// An entry is a checksum of the rest, the probes, a zero and the result. A probe is a letter for its kind, a path and a
// finding; the last two end with a zero.
std::optional<SourceResult> CacheEntry::load() const {
  if (path_.empty()) return std::nullopt;
  // Not mapped, since a file that shrinks would then be a crash.
  const auto file = llvm::MemoryBuffer::getFile(path_, false, /*RequiresNullTerminator=*/false, /*IsVolatile=*/true);
  if (!file) return std::nullopt;
  llvm::StringRef rest = (*file)->getBuffer();
  if (!rest.consume_front(checksumOf(rest.substr(checksumOf("").size())))) return std::nullopt;
  const auto next = [&] { return std::exchange(rest, rest.split('\0').second).split('\0').first.str(); };
  for (std::string first; !(first = next()).empty();) {
    const dialect::Probe probe{.path = first.substr(1), .isRead = first.front() == 'r', .finding = next()};
    if (frontend::repeat(probe) != probe) return std::nullopt;
  }
  utimensat(AT_FDCWD, path_.c_str(), nullptr, 0);  // Those that were used longest ago go first.
  return isolate::decodeSourceResult(rest);
}

void CacheEntry::store(const SourceResult& result, std::span<const dialect::Probe> probes) const {
  if (path_.empty()) return;
  std::string content;
  for (const auto& [path, isRead, finding] : probes) content += (isRead ? 'r' : 's') + path + '\0' + finding + '\0';
  content += '\0' + isolate::encode(result);
  content.insert(0, checksumOf(content));
  std::string temporary = path_ + "-XXXXXX";
  if (content.size() > mostBytes_ || !mayWrite(content.size())) return;
  const process::Descriptor file(mkostemp(temporary.data(), O_CLOEXEC));
  if (!file.isOpen()) return;
  if (!process::writeAll(file.number(), content) || fs::rename(temporary, path_)) std::ignore = fs::remove(temporary);

  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::seconds(0);
  policy.Expiration = std::chrono::seconds(0);
  policy.MaxSizeBytes = mostBytes_;
  policy.MaxSizeFiles = kMostEntries;
  // By a name that lasts, since LLVM would end the process if the folder vanished meanwhile.
  const process::Descriptor folder(open(folder_.c_str(), O_DIRECTORY | O_CLOEXEC));
  if (!llvm::pruneCache("/proc/self/fd/" + std::to_string(folder.number()) + "/", policy))
    std::ignore = fs::remove(path_);
}

}  // namespace ocl2spv::source
