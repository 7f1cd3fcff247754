// The interface is that of test_common/harness/cl_offline_compiler-interface.txt in the suite's source.

#include "cts_command_line.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "clang_options.h"
#include "command_line.h"
#include "cts_device.h"
#include "input_file.h"
#include "text.h"

namespace ocl2spv::cli {
namespace {

using namespace std::string_view_literals;

/// Removes "NAME=VALUE" or "NAME VALUE" from the arguments, and returns the value.
std::optional<std::string> extract(std::vector<std::string>& arguments, const std::string& name) {
  const auto found = std::ranges::find_if(
      arguments, [&](const std::string& argument) { return argument == name || argument.starts_with(name + "="); });
  if (found == arguments.end()) return std::nullopt;
  const bool isJoined = *found != name;
  if (!isJoined && found + 1 == arguments.end()) throw UsageError(inQuotes(name) + " needs a value");
  std::string value = isJoined ? found->substr(name.size() + 1) : found[1];
  arguments.erase(found, found + (isJoined ? 1 : 2));
  return value;
}

const std::string& required(const std::optional<std::string>& value, std::string_view name) {
  if (!value) throw UsageError(inQuotes(name) + " is missing");
  return *value;
}

void takeBuildOptions(std::span<const std::string> options, SourceOptions& source) {
  // The suite passes these to offline compilers only. The device's extensions already decide what they switch on.
  constexpr std::array kImplied = {"-cl-fp16-enable"sv, "-cl-fp64-enable"sv};
  while (!options.empty()) {
    const std::size_t taken = std::ranges::count(kImplied, options.front()) != 0 ? 1 : takeClangOption(options, source);
    if (taken == 0) throw UsageError("unknown build option " + inQuotes(options.front()));
    options = options.subspan(taken);
  }
}

}  // namespace

bool isCtsCompiler(std::string_view programName) {
  return programName == "ocl2spv-cts" || programName == "cl_offline_compiler";
}

Command parseCtsCommandLine(std::span<const std::string> arguments) {
  const auto separator = std::ranges::find(arguments, "--");
  std::vector<std::string> before(arguments.begin(), separator);
  const std::optional<std::string> mode = extract(before, "--mode");
  const std::optional<std::string> source = extract(before, "--source");
  const std::optional<std::string> deviceInfo = extract(before, "--cl-device-info");

  Command command = parseCommandLine("ocl2spv", before);  // The suite's --output is ours too.
  if (command.action == Action::PrintHelp) command.action = Action::PrintCtsHelp;
  if (command.action != Action::Translate) return command;
  if (!command.inputs.empty()) throw UsageError("unexpected argument " + inQuotes(command.inputs.front()));
  if (required(mode, "--mode") != "spir-v") {
    throw UsageError(inQuotes("--mode=" + *mode) + " is not supported: ocl2spv writes SPIR-V only");
  }
  required(command.output, "--output");
  command.inputs = {required(source, "--source")};
  if (separator != arguments.end()) takeBuildOptions({separator + 1, arguments.end()}, command.source);

  command.source.language = Language::OpenClC;
  command.options.library = true;  // The module may be headed for clLinkProgram.
  if (std::optional<DeviceProfile>& device = command.options.target.device; !device) {
    const std::string& path = required(deviceInfo, "--cl-device-info");
    device = parseCtsDeviceInfo(InputFile::open(path).bytes(), path);
  }
  return command;
}

std::string ctsHelpText() {
  return R"(Usage: ocl2spv-cts [OPTION]... --mode=spir-v --source=FILE --output=FILE --cl-device-info=FILE [-- BUILD_OPTION...]

The offline compiler for the Khronos OpenCL conformance test suite. Start a test with
  --compilation-mode spir-v --compilation-program ocl2spv-cts
An OPTION is one of those that ocl2spv --help lists, such as --validate.
)";
}

}  // namespace ocl2spv::cli
