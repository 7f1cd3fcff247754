#include "run.h"

#include <csignal>
#include <cstdlib>
#include <vector>

#include "clspv_command_line.h"
#include "command_line.h"
#include "cts_command_line.h"
#include "information.h"
#include "messages.h"
#include "output_file.h"
#include "paths.h"
#include "plan.h"
#include "response_files.h"
#include "supervisor.h"

namespace ocl2spv::cli {
namespace {

ExitStatus print(const std::string& text) {
  writeOutput("-", text, Content::Text);
  return ExitStatus::Done;
}

ExitStatus perform(const Command& command, const FrontEnd* frontEnd) {
  switch (command.action) {
    case Action::PrintHelp: return print(helpText());
    case Action::PrintVersion: return print(versionText(command));
    case Action::PrintCtsHelp: return print(ctsHelpText());
    case Action::ListBuiltins: return print(builtinList());
    case Action::ListPasses: return print(passList());
    case Action::ListQuirks: return print(quirkList(command.options.target));
    case Action::Translate: break;
  }
  const std::vector<Job> jobs = planJobs(command);
  printDiagnostics(command.warnings);
  return superviseJobs(command, jobs, frontEnd);
}

ExitStatus run(const std::string& programName, const Words& arguments, const FrontEnd* frontEnd) {
  // A closed pipe and a limit on file size then make a write fail, which is reported like any other error.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    if (isCtsCompiler(programName)) return perform(parseCtsCommandLine(arguments), frontEnd);
    if (isClspv(programName)) return perform(parseClspvCommandLine(arguments), frontEnd);
    Words responseFiles;
    Command command = parseCommandLine(programName, expandResponseFiles(arguments, responseFiles));
    command.otherInputs.insert(command.otherInputs.end(), responseFiles.begin(), responseFiles.end());
    return perform(command, frontEnd);
  } catch (const UsageError& error) {
    printDiagnostic({.code = Code::InvalidOption, .message = error.what(), .input = programName});
    printMessage("Run " + programName + " --help for the usage.\n");
    return ExitStatus::WrongUsage;
  } catch (const Failure& failure) {
    printDiagnostics(failure.diagnostics);
    return ExitStatus::Refused;
  }
}

}  // namespace

void runAndExit(std::span<char*> words, const FrontEnd* frontEnd) {
  const ExitStatus status = words.empty()
                                ? ExitStatus::WrongUsage
                                : run(std::string(fileName(words[0])), {words.begin() + 1, words.end()}, frontEnd);
  std::_Exit(static_cast<int>(status));  // Nothing is buffered, and LLVM's static destructors only cost time.
}

}  // namespace ocl2spv::cli
