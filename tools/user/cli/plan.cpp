#include "plan.h"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/text.h"
#include "paths.h"
#include "protected_files.h"
#include "source_input.h"

namespace ocl2spv::cli {
namespace {

std::string defaultOutput(const Command& command, const std::string& input) {
  if (input == "-" || !command.options.onlyPasses.empty()) return "-";
  std::string besideInput = withExtension(input, command.writesAssembly ? ".spvasm" : ".spv");
  if (!command.outputDirectory) return besideInput;
  return *command.outputDirectory + "/" + std::string(fileName(besideInput));
}

std::vector<Job> planOneForEach(const Command& command) {
  if (command.output) {
    throw UsageError("-o links all inputs into one module, but -j and --output-dir make one module for each input");
  }
  std::vector<Job> jobs;
  std::map<std::string, std::string> inputOfOutput;
  for (const std::string& input : command.inputs) {
    if (input == "-") throw UsageError("-j and --output-dir need named inputs, not standard input");
    const std::string output = defaultOutput(command, input);
    if (const auto [earlier, isNew] = inputOfOutput.emplace(canonicalPath(output), input); !isNew) {
      throw UsageError(inQuotes(earlier->second) + " and " + inQuotes(input) + " would both be written to " +
                       inQuotes(output));
    }
    const std::string_view reportExtension = command.reportFormat == ReportFormat::Json ? ".json" : ".txt";
    jobs.push_back({.inputs = {input}, .output = output, .report = output + std::string(reportExtension)});
  }
  return jobs;
}

Job planOneForAll(const Command& command) {
  if (command.options.reflect && command.output == "-") {
    throw UsageError("--reflect prints to standard output, so the module cannot go there too");
  }
  if (command.output || command.options.reflect) {
    return {.inputs = command.inputs, .output = command.output.value_or(""), .report = "-"};
  }
  if (command.inputs.size() > 1) {
    throw UsageError("with several inputs, give -o FILE to link them, or -j N to translate each on its own");
  }
  return {.inputs = command.inputs, .output = defaultOutput(command, command.inputs.front())};
}

// Only Clang can tell its options from mistakes, and it would never see them.
void checkClangOptionsApply(const Command& command) {
  const std::optional<std::string>& option = command.source.firstCompileOption;
  if (option && !hasSource(command, command.inputs)) {
    throw UsageError(inQuotes(*option) + " is unknown, or an option for OpenCL source, and no input is source");
  }
}

}  // namespace

std::vector<Job> planJobs(const Command& command) {
  if (command.inputs.empty()) throw UsageError("no input file");
  if (std::ranges::count(command.inputs, "-") > 1) throw UsageError("standard input can be read only once");
  checkClangOptionsApply(command);
  const bool oneForEach = command.parallelJobs || command.outputDirectory;
  if (!command.options.onlyPasses.empty() &&
      (oneForEach || command.options.reflect || command.validates || command.writesAssembly))
    throw UsageError("--run-pass writes LLVM IR, so it does not go with -j, --output-dir, -S, --reflect or --validate");
  std::vector<Job> jobs = oneForEach ? planOneForEach(command) : std::vector{planOneForAll(command)};
  if (command.source.dependencyFile && jobs.size() > 1) {
    throw UsageError("-MF names one file, but each module needs its own; -MD alone writes them beside the modules");
  }
  const auto files = std::make_shared<const ProtectedFiles>(command);
  for (Job& job : jobs) job.protectedFiles = files;
  return jobs;
}

}  // namespace ocl2spv::cli
