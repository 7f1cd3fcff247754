// Each line of the input is one argument. A command line is understood or is a usage error; nothing is run.
#include "command_line.h"

#include <llvm/ADT/StringExtras.h>

#include <string>
#include <vector>

#include "fuzzer.h"
#include "plan.h"

void ocl2spv::fuzz::tryInput(std::string_view bytes) {
  // This option opens a file while it is parsed. Profiles have a fuzzer of their own.
  if (bytes.find("device-profile") != std::string_view::npos) return;
  std::vector<std::string> arguments;
  for (const llvm::StringRef line : llvm::split(bytes, '\n')) arguments.emplace_back(line.split('\0').first);
  for (const std::string_view program : {"ocl2spv", "llvm-spirv"}) {
    try {
      const cli::Command command = cli::parseCommandLine(program, arguments);
      if (command.action != cli::Action::Translate) continue;
      for (const cli::Job& job : cli::planJobs(command)) require(!job.inputs.empty());
    } catch (const UsageError& error) {
      require(*error.what() != '\0');
    }
  }
}
