// A resident helper is no child of the host, whose own waiting and signals it would disturb. It ends when its socket is
// shut, or has long been silent. Its last word, if it has time for one, is a byte with the status of its exit.
#include "isolate/guard.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <string>
#include <system_error>
#include <utility>

#include "isolate/helper_path.h"
#include "isolate/helper_process.h"
#include "isolate/wire.h"

namespace ocl2spv::isolate {
namespace {

ino_t identityOf(int descriptor) {
  struct stat facts{};
  return fstat(descriptor, &facts) == 0 && S_ISSOCK(facts.st_mode) ? facts.st_ino : 0;
}

class Resident {
 public:
  explicit Resident(const std::string& path) : process_({path, std::string(kResidentArgument)}, {.timeLimit = {}}) {
    const std::optional<process::Ending> ending = process_.wait();
    if (ending && ending->status != 0) throw std::system_error(std::make_error_code(std::errc::not_supported));
  }
  Resident(const Resident&) = delete;
  Resident& operator=(const Resident&) = delete;
  ~Resident() {
    if (!hasSocket()) {
      process_.forgetSocket();
    } else if (owner_ == getpid()) {
      shutdown(process_.socket(), SHUT_RDWR);  // A fork of the host may hold a copy.
    }
  }

  /// Since the last call, the host may have forked, or closed all its files.
  [[nodiscard]] bool isOurs() const { return owner_ == getpid() && hasSocket(); }
  std::string exchange(std::string_view request, const Options& options) { return process_.exchange(request, options); }

 private:
  [[nodiscard]] bool hasSocket() const { return identityOf(process_.socket()) == identity_; }

  HelperProcess process_;
  pid_t owner_ = getpid();
  ino_t identity_ = identityOf(process_.socket());
};

/// It takes no lock, which a fork could find held for ever.
class IdleResidents {
 public:
  IdleResidents() = default;
  IdleResidents(const IdleResidents&) = delete;
  IdleResidents& operator=(const IdleResidents&) = delete;
  ~IdleResidents() {
    while (take() != nullptr) {
    }
  }

  std::unique_ptr<Resident> take() {
    for (std::atomic<Resident*>& slot : slots_) {
      std::unique_ptr<Resident> resident(slot.exchange(nullptr));
      if (resident != nullptr && resident->isOurs()) return resident;
    }
    return nullptr;
  }

  void keep(std::unique_ptr<Resident> resident) {
    for (std::atomic<Resident*>& slot : slots_) {
      if (resident != nullptr) resident.reset(slot.exchange(resident.release()));
    }
  }

 private:
  std::array<std::atomic<Resident*>, 64> slots_{};
};

IdleResidents idleResidents;

Diagnostic explainEnd(std::string_view lastWord) {
  if (lastWord == std::string(1, kExitOutOfMemory))
    return {.code = Code::LimitExceeded, .message = "the translation ran out of memory; the input may be damaged"};
  if (lastWord == std::string(1, kExitOutOfTime))
    return {.code = Code::LimitExceeded, .message = "the translation does not end; the input may be damaged"};
  return {.code = Code::DamagedInput,
          .message = "the process that read the bitcode has crashed; the input is damaged, or ocl2spv has a fault"};
}

}  // namespace

std::optional<Result> translateGuarded(std::span<const Input> inputs, const Options& options) try {
  std::string request;
  for (std::unique_ptr<Resident> resident = idleResidents.take();; resident.reset()) {
    const bool isNew = resident == nullptr;
    if (isNew) {
      const std::string path = installedHelper("ocl2spv-helper");
      if (access(path.c_str(), X_OK) != 0) return std::nullopt;
      resident = std::make_unique<Resident>(path);
    }
    if (request.empty()) request = encode(Request{{inputs.begin(), inputs.end()}, options});
    const std::string reply = resident->exchange(request, options);
    if (std::optional<Result> result = decodeResult(reply)) {
      // Input that was found to be damaged may have damaged the helper too.
      const auto isSuspect = [](const Diagnostic& diagnostic) {
        return diagnostic.code == Code::DamagedInput || diagnostic.code == Code::InvalidIr ||
               diagnostic.code == Code::Internal;
      };
      if (std::ranges::none_of(result->diagnostics, isSuspect)) idleResidents.keep(std::move(resident));
      return result;
    }
    if (reply == std::string(1, kExitBadRequest)) return std::nullopt;
    // An old one may have ended for other reasons than this input.
    if (isNew || reply.size() == 1) return Result{.diagnostics = {explainEnd(reply)}};
  }
} catch (const std::system_error&) {
  return std::nullopt;
}

}  // namespace ocl2spv::isolate
