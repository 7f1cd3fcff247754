#include "output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <optional>
#include <tuple>

#include "messages.h"
#include "paths.h"
#include "process/descriptor.h"

namespace ocl2spv::cli {
namespace {

constexpr mode_t kNewFileMode = 0666;
constexpr std::string_view kCannotWrite = "cannot write the output";

/// Holds signals back while a temporary name exists, so that an interrupt cannot leave it behind.
class SignalsHeld {
 public:
  SignalsHeld() {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before_);
  }
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  ~SignalsHeld() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

/// Writes a new file beside `path`, then moves it there. Each step returns false with errno set if it fails.
class Replacement {
 public:
  Replacement(const std::string& path, std::string_view bytes, std::optional<mode_t> oldMode)
      : path_(path), bytes_(bytes), oldMode_(oldMode) {}

  // A file without a name vanishes even if the process is killed, but not every file system has such files.
  [[nodiscard]] bool perform() const {
    const std::string directory = std::string(directoryPart(path_)) + ".";
    const process::Descriptor file(open(directory.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kNewFileMode));
    if (file.isOpen()) {
      if (!fill(file)) return false;
      if (!oldMode_ && giveName(file, path_)) return true;
    }
    const SignalsHeld held;
    const std::string temporary = temporaryName();
    const bool isWritten = (file.isOpen() && giveName(file, temporary)) || writeNamed(temporary);
    const bool isInPlace = isWritten && moveInPlace(temporary);
    const int reason = errno;
    unlink(temporary.c_str());
    errno = reason;
    return isInPlace;
  }

 private:
  // Renaming over a file makes ext4 write the new one to disk at once, which takes longer than a small translation.
  [[nodiscard]] bool moveInPlace(const std::string& temporary) const {
    return renameat2(AT_FDCWD, temporary.c_str(), AT_FDCWD, path_.c_str(), RENAME_EXCHANGE) == 0 ||
           std::rename(temporary.c_str(), path_.c_str()) == 0;
  }

  [[nodiscard]] bool fill(const process::Descriptor& file) const {
    if (oldMode_) fchmod(file.number(), *oldMode_ & ACCESSPERMS);
    return process::writeAll(file.number(), bytes_);
  }

  static bool giveName(const process::Descriptor& file, const std::string& name) {
    const std::string handle = "/proc/self/fd/" + std::to_string(file.number());
    return linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

  // Network file systems come this way, and may report a full disk only when asked to flush.
  [[nodiscard]] bool writeNamed(const std::string& name) const {
    const process::Descriptor file(open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode));
    return file.isOpen() && fill(file) && (fdatasync(file.number()) == 0 || errno == EINVAL);
  }

  // Containers that share a directory repeat process ids, so the time is part of the name.
  [[nodiscard]] std::string temporaryName() const {
    timespec now{};
    clock_gettime(CLOCK_REALTIME, &now);
    return std::string(directoryPart(path_)) + ".ocl2spv-" + std::to_string(getpid()) + "-" +
           std::to_string(now.tv_nsec);
  }

  const std::string& path_;
  std::string_view bytes_;
  std::optional<mode_t> oldMode_;
};

/// The descriptor that a path such as /dev/stdout stands for. Replacing the file behind it would bypass its holder.
std::optional<int> descriptorNamedBy(std::string_view path) {
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  if (directoryPart(path) != "/dev/fd/" && directoryPart(path) != "/proc/self/fd/") return std::nullopt;
  const std::string_view digits = fileName(path);
  int number = -1;
  return std::from_chars(digits.begin(), digits.end(), number).ptr == digits.end() ? number : -1;
}

void writeInPlace(int descriptor, const std::string& name, std::string_view bytes, Content content) {
  if (content == Content::Binary && isatty(descriptor) != 0) {
    throw failure(Code::InputOutput, name,
                  "a binary module is not written to a terminal; name a file with -o, or use -S");
  }
  struct stat before{};
  if (fstat(descriptor, &before) != 0) throw systemFailure(name, kCannotWrite);
  if (process::writeAll(descriptor, bytes)) return;
  const int reason = errno;
  if (S_ISREG(before.st_mode)) std::ignore = ftruncate(descriptor, before.st_size);  // Takes the partial module back.
  errno = reason;
  throw systemFailure(name, kCannotWrite);
}

/// The end of a chain of symbolic links, which need not exist, or the first link in it that names a descriptor.
std::string followLinks(std::string path) {
  constexpr int kMostLinks = 40;  // Past this, the kernel reports a loop.
  for (int count = 0; count < kMostLinks && !descriptorNamedBy(path); ++count) {
    std::optional<std::string> target = linkTarget(path);
    if (!target) break;
    path = std::move(*target);
  }
  return path;
}

}  // namespace

void writeOutput(const std::string& path, std::string_view bytes, Content content) {
  if (path == "-") return writeInPlace(STDOUT_FILENO, "<stdout>", bytes, content);
  const std::string destination = followLinks(path);
  if (const std::optional<int> descriptor = descriptorNamedBy(destination)) {
    return writeInPlace(*descriptor, path, bytes, content);
  }

  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    const process::Descriptor stream(open(path.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC));
    if (!stream.isOpen()) throw systemFailure(path, kCannotWrite);
    return writeInPlace(stream.number(), path, bytes, content);
  }
  const bool mayWrite = exists ? access(path.c_str(), W_OK) == 0 : errno == ENOENT;
  const std::optional<mode_t> oldMode = exists ? std::optional(old.st_mode) : std::nullopt;
  if (!mayWrite || !Replacement(destination, bytes, oldMode).perform()) throw systemFailure(path, kCannotWrite);
}

}  // namespace ocl2spv::cli
