// The one place that starts another program. It changes no signal handler and no limit of its own process.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace ocl2spv::process {

/// Makes the child's descriptor `number` a copy of our `source`, or /dev/null if there is none.
struct Stream {
  int number;
  std::optional<int> source;
};

struct Setup {
  std::vector<Stream> streams;           ///< Applied in this order.
  std::vector<std::string> environment;  ///< "NAME=value" entries that add to or replace the inherited ones.
  std::string folder;                    ///< The working folder; empty keeps ours.
  bool inheritsEnvironment = true;
  bool isSealed = false;    ///< No search of PATH, no file but the standard streams, no blocked or ignored signal.
  bool leadsGroup = false;  ///< Ending it also ends the processes that it started.
};

struct Ending {
  int status = 0;  ///< The exit status, or minus the signal.
  long peakKib = 0;
};

class Child {
 public:
  /// Runs the command without a shell. Throws std::system_error if it cannot be started.
  Child(std::vector<std::string> command, Setup setup);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { end(); }

  [[nodiscard]] pid_t id() const { return id_; }

  /// Unset if the child has been collected before, which a host of the library may do behind our back.
  std::optional<Ending> wait();
  /// Kills it first. One that is already on its way out keeps its own status.
  std::optional<Ending> end();

 private:
  pid_t id_ = 0;
  bool leadsGroup_;
};

}  // namespace ocl2spv::process
