#include "harness/process.h"

#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

#include "harness/files.h"
#include "process/child.h"
#include "process/descriptor.h"

namespace ocl2spv::test {

ProcessResult runProcess(const std::vector<std::string>& command, const ProcessOptions& options) {
  const auto in = process::Descriptor::inMemory();
  const auto out = process::Descriptor::inMemory();
  const auto err = process::Descriptor::inMemory();
  const auto pathOf = [](const process::Descriptor& file) { return "/proc/self/fd/" + std::to_string(file.number()); };
  writeFile(pathOf(in), options.input);
  process::Child child(
      command, {.streams = {{STDIN_FILENO, in.number()}, {STDOUT_FILENO, out.number()}, {STDERR_FILENO, err.number()}},
                .environment = options.environment,
                .folder = options.folder});
  const std::optional<process::Ending> ending = child.wait();
  if (!ending) throw std::runtime_error("cannot wait for " + command[0]);
  return {.status = ending->status, .out = readFile(pathOf(out)), .err = readFile(pathOf(err))};
}

std::vector<std::string> onRuntime(std::vector<std::string> command) {
  if (const char* launcher = std::getenv("OCL2SPV_LAUNCHER")) command.insert(command.begin(), launcher);
  return command;
}

std::string outputOf(const std::vector<std::string>& command, const ProcessOptions& options) {
  const ProcessResult result = runProcess(command, options);
  if (result.status != 0) {
    throw std::runtime_error(command[0] + " ended with status " + std::to_string(result.status) + ":\n" + result.err);
  }
  return result.out;
}

}  // namespace ocl2spv::test
