#include "input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "messages.h"
#include "process/descriptor.h"

namespace ocl2spv::cli {
namespace {

// A stream may never end, and it is read before the job's limits apply.
constexpr std::size_t kLongestStreamMebibytes = 512;

std::string readToEnd(int descriptor, const std::string& name) {
  constexpr std::size_t kChunk = std::size_t{64} << 10;
  std::string bytes;
  for (std::size_t size = 0; size <= kLongestStreamMebibytes << 20;) {
    bytes.resize(size + kChunk);
    const ssize_t count = read(descriptor, bytes.data() + size, kChunk);
    if (count == 0) {
      bytes.resize(size);
      return bytes;
    }
    if (count > 0) {
      size += count;
    } else if (errno == EAGAIN) {
      process::awaitReady(descriptor, POLLIN);
    } else if (errno != EINTR) {
      throw systemFailure(name, "cannot read the file");
    }
  }
  throw failure(Code::LimitExceeded, name,
                "the stream is longer than the limit of " + std::to_string(kLongestStreamMebibytes) + " MiB");
}

}  // namespace

void InputFile::Unmap::operator()(char* start) const { munmap(start, size); }

InputFile InputFile::open(const std::string& path) {
  if (path == "-") {
    InputFile file;  // Not mapped: the caller may have consumed the start of a redirected file.
    file.copy_ = readToEnd(STDIN_FILENO, inputName(path));
    return file;
  }
  const process::Descriptor descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!descriptor.isOpen()) throw systemFailure(path, "cannot open the file");
  return read(descriptor.number(), path);
}

InputFile InputFile::read(int descriptor, const std::string& name) {
  InputFile file;
  struct stat status{};
  if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0) {
    const auto size = static_cast<std::size_t>(status.st_size);
    if (void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0); start != MAP_FAILED) {
      file.mapping_ = {static_cast<char*>(start), Unmap{size}};
      return file;
    }
  }
  file.copy_ = readToEnd(descriptor, name);
  return file;
}

}  // namespace ocl2spv::cli
