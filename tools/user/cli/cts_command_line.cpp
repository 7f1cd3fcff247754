// The interface is that of test_common/harness/cl_offline_compiler-interface.txt in the suite's source.

#include "cts_command_line.h"

#include <algorithm>
#include <array>
#include <optional>

#include "clang_options.h"
#include "command_line.h"
#include "cts_device.h"
#include "dialect/build_options.h"
#include "input_file.h"
#include "support/refusal.h"

namespace ocl2spv::cli {
namespace {

using namespace std::string_view_literals;

const std::string& required(const std::optional<std::string>& value, std::string_view name) {
  if (!value) throw UsageError(inQuotes(name) + " is missing");
  return *value;
}

/// The suite's tests pass each word by itself, and its generate_spirv_offline.py all in one argument.
std::vector<std::string> wordsOf(std::span<const std::string> options) try {
  if (options.size() == 1) return dialect::splitBuildOptions(options.front());
  return {options.begin(), options.end()};
} catch (const Refusal& refusal) {
  throw UsageError(refusal.what());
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
  std::optional<std::string> mode;
  std::optional<std::string> source;
  std::optional<std::string> deviceInfo;
  // The suite's --output is ours too.
  Command command = parseCommandLine("ocl2spv", {arguments.begin(), separator},
                                     {{"--mode MODE", "", store(mode)},
                                      {"--source FILE", "", store(source)},
                                      {"--cl-device-info FILE", "", store(deviceInfo)}});
  if (command.action == Action::PrintHelp) command.action = Action::PrintCtsHelp;
  if (command.action != Action::Translate) return command;
  if (!command.inputs.empty()) throw UsageError("unexpected argument " + inQuotes(command.inputs.front()));
  if (required(mode, "--mode") != "spir-v") {
    throw UsageError(inQuotes("--mode=" + *mode) + " is not supported: ocl2spv writes SPIR-V only");
  }
  required(command.output, "--output");
  command.inputs = {required(source, "--source")};
  if (separator != arguments.end()) takeBuildOptions(wordsOf({separator + 1, arguments.end()}), command.source);

  command.source.language = Language::OpenClC;
  command.options.library = true;  // The module may be headed for clLinkProgram.
  if (std::optional<DeviceProfile>& device = command.options.target.device; !device) {
    const std::string& path = required(deviceInfo, "--cl-device-info");
    command.otherInputs.push_back(path);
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
