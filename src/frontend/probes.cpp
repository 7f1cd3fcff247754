#include "frontend/probes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>

#include <set>
#include <tuple>
#include <utility>

namespace ocl2spv::frontend {
namespace {

using llvm::ErrorOr;
using llvm::vfs::Status;
using Buffer = std::unique_ptr<llvm::MemoryBuffer>;

/// Links decide which names are one file for `#pragma once`, and where ".." leads. __has_embed tells an empty file.
std::string findingOf(llvm::vfs::FileSystem& disk, const std::string& path, const ErrorOr<Status>& status) {
  if (!status) return "error " + std::to_string(status.getError().value());
  llvm::SmallString<128> real;
  std::ignore = disk.getRealPath(path, real);
  if (!status->isRegularFile()) return (llvm::Twine(static_cast<int>(status->getType())) + " " + real).str();
  return llvm::formatv("file {0} of {1} bytes, {2}", status->getUniqueID().getFile(), status->getSize(), real);
}

std::string findingOf(const ErrorOr<Buffer>& content) {
  if (!content) return "error " + std::to_string(content.getError().value());
  return llvm::toHex(llvm::BLAKE3::hash(llvm::arrayRefFromStringRef((*content)->getBuffer())));
}

class WatchedDisk : public llvm::vfs::ProxyFileSystem {
 public:
  WatchedDisk(Files disk, Outcome& outcome) : ProxyFileSystem(std::move(disk)), outcome_(outcome) {}

  ErrorOr<Status> status(const llvm::Twine& path) override {
    ErrorOr<Status> status = ProxyFileSystem::status(path);
    note({path.str(), false, findingOf(getUnderlyingFS(), path.str(), status)});
    if (status && !status->isRegularFile() && !status->isDirectory()) outcome_.isRepeatable = false;
    return status;
  }

  bool exists(const llvm::Twine& path) override { return static_cast<bool>(status(path)); }

  ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    const bool isThere = exists(path);
    auto file = ProxyFileSystem::openFileForRead(path);
    if (static_cast<bool>(file) != isThere) outcome_.isRepeatable = false;
    if (!file) return file;
    return std::make_unique<WatchedFile>(std::move(*file), path.str(), *this);
  }

 private:
  class WatchedFile : public llvm::vfs::File {
   public:
    WatchedFile(std::unique_ptr<File> file, std::string path, WatchedDisk& disk)
        : file_(std::move(file)), path_(std::move(path)), disk_(disk) {}

    ErrorOr<Status> status() override { return file_->status(); }
    std::error_code close() override { return file_->close(); }
    ErrorOr<Buffer> getBuffer(const llvm::Twine& name, int64_t size, bool endsWithZero, bool /*isVolatile*/) override {
      // A copy, so that the digest is of the very bytes that Clang gets.
      ErrorOr<Buffer> content = file_->getBuffer(name, size, endsWithZero, /*IsVolatile=*/true);
      disk_.note({path_, true, findingOf(content)});
      return content;
    }

   private:
    std::unique_ptr<File> file_;
    std::string path_;
    WatchedDisk& disk_;
  };

  void note(dialect::Probe probe) {
    if (noted_.emplace(probe.path, probe.finding).second) outcome_.probes.push_back(std::move(probe));
  }

  Outcome& outcome_;
  std::set<std::pair<std::string, std::string>> noted_;
};

}  // namespace

Files watched(Files disk, Outcome& outcome) { return llvm::makeIntrusiveRefCnt<WatchedDisk>(std::move(disk), outcome); }

dialect::Probe repeat(const dialect::Probe& probe) {
  const Files disk = llvm::vfs::getRealFileSystem();
  const std::string& path = probe.path;
  return {path, probe.isRead,
          probe.isRead
              ? findingOf(disk->getBufferForFile(path, -1, /*RequiresNullTerminator=*/false, /*IsVolatile=*/true))
              : findingOf(*disk, path, disk->status(path))};
}

}  // namespace ocl2spv::frontend
