#pragma once

#include <string>
#include <vector>

namespace ocl2spv::test {

struct ProcessOptions {
  std::string input;                     ///< The child's standard input.
  std::vector<std::string> environment;  ///< "NAME=value" entries that add to or replace the test's own.
  std::string folder;                    ///< The working folder; empty keeps the test's own.
};

struct ProcessResult {
  int status = 0;  ///< The exit status, or minus the signal that ended the child.
  std::string out;
  std::string err;
};

/// Runs a command without a shell, looking it up on PATH, and waits for it. Throws if it cannot be started.
ProcessResult runProcess(const std::vector<std::string>& command, const ProcessOptions& options = {});

/// The command as it must be run if it uses OpenCL itself: Mesa needs a launcher.
std::vector<std::string> onRuntime(std::vector<std::string> command);

/// The standard output of a command that must succeed; otherwise throws, with its error output.
std::string outputOf(const std::vector<std::string>& command, const ProcessOptions& options = {});

}  // namespace ocl2spv::test
