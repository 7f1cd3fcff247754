// Child processes, threads and files. Failures of the system are thrown as std::runtime_error.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "common/text.h"

namespace ocl2spv::inline common {

struct Process {
  int status = 0;  ///< The exit status, or minus the signal.
  bool timedOut = false;
  double seconds = 0;
  std::string log;  ///< The start of what it printed.

  [[nodiscard]] bool succeeded() const { return status == 0 && !timedOut; }
};

/// Runs a command without a shell. When it ends or its time is up, so does every process that it started.
/// Standard output goes to the file `output` if one is named, and to the log otherwise.
Process runProcess(const Words& command, double timeLimit, const std::string& output = {});

/// From here on, SIGINT and SIGTERM make runProcess end its child and throw, so that destructors clean up.
void handleInterrupts();

/// Calls `task` for each index below `count`, `jobs` at a time. An exception stops the rest, and is rethrown.
void inParallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& task);

/// The path of a program that is installed beside this one.
std::string siblingProgram(std::string_view name);

/// The files of a folder with this extension, in order. Throws if there are none.
Words filesIn(const std::string& folder, const std::string& extension);

std::string readFile(const std::filesystem::path& path);
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// A new folder that is removed with this object, unless it is kept.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string file(std::string_view name) const { return folder_ / name; }
  [[nodiscard]] const std::filesystem::path& path() const { return folder_; }
  void keep() { isKept_ = true; }

 private:
  std::filesystem::path folder_;
  bool isKept_ = false;
};

}  // namespace ocl2spv::inline common
