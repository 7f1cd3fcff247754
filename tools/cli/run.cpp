#include "run.h"

#include <csignal>
#include <vector>

#include "cts_command_line.h"
#include "information.h"
#include "messages.h"
#include "output_file.h"
#include "plan.h"
#include "supervisor.h"

namespace ocl2spv::cli {
namespace {

ExitStatus print(const std::string& text) {
  writeOutput("-", text, Content::Text);
  return ExitStatus::Done;
}

ExitStatus perform(const std::string& programName, const Command& command) {
  switch (command.action) {
    case Action::PrintHelp: return print(helpText());
    case Action::PrintVersion: return print(versionText(command));
    case Action::PrintCtsHelp: return print(ctsHelpText());
    case Action::Translate: break;
  }
  const std::vector<Job> jobs = planJobs(command);
  for (const std::string& warning : command.warnings) {
    printDiagnostic(
        {.severity = Severity::Warning, .code = Code::InvalidOption, .message = warning, .input = programName});
  }
  return superviseJobs(command, jobs);
}

}  // namespace

ExitStatus run(const std::string& programName, const std::function<Command()>& parse) {
  // A closed pipe and a limit on file size then make a write fail, which is reported like any other error.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return perform(programName, parse());
  } catch (const UsageError& error) {
    printDiagnostic({.code = Code::InvalidOption, .message = error.what(), .input = programName});
    printMessage("Run " + programName + " --help for the usage.\n");
    return ExitStatus::WrongUsage;
  } catch (const Failure& failure) {
    printDiagnostic(failure.diagnostic);
    return ExitStatus::Refused;
  }
}

}  // namespace ocl2spv::cli
