#include "process/descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>

namespace ocl2spv::process {

Descriptor::~Descriptor() {
  const int callersError = errno;
  if (isOpen()) close(number_);
  errno = callersError;
}

Descriptor Descriptor::inMemory() {
  Descriptor file(memfd_create("ocl2spv", MFD_CLOEXEC));
  if (!file.isOpen() || file.number() > STDERR_FILENO) return file;
  return Descriptor(fcntl(file.number(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

bool writeAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      awaitReady(descriptor, POLLOUT);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

void awaitReady(int descriptor, short events) {
  pollfd request{.fd = descriptor, .events = events};
  poll(&request, 1, -1);
}

}  // namespace ocl2spv::process
