#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "input_file.h"
#include "messages.h"
#include "option.h"
#include "text.h"

namespace ocl2spv::cli {
namespace {

constexpr std::string_view kEnvironments = "opencl1.2, opencl2.0, opencl2.1, opencl2.2, opencl3.0, opencl3.1 or any";

void setOutput(Command& command, std::string_view path) {
  if (path.empty()) throw BadValue{"a file name"};
  if (command.output) throw UsageError("-o is given twice");
  command.output = path;
}

void setOutputDirectory(Command& command, std::string_view path) {
  if (path.empty()) throw BadValue{"the name of a directory"};
  command.outputDirectory = path;
}

void setLanguage(Command& command, std::string_view name) {
  command.source.language =
      parseChoice<Language>(name, {{"cl", Language::OpenClC}, {"clcpp", Language::CxxForOpenCl}, {"ir", Language::Ir}});
}

void addKernels(Command& command, std::string_view list) {
  const std::vector<std::string> names = split(list, ',');
  if (names.empty()) throw BadValue{"the name of a kernel"};
  command.options.kernels.insert(command.options.kernels.end(), names.begin(), names.end());
}

void setDebugInfo(Command& command, std::string_view level) {
  command.options.debugInfo = parseChoice<DebugInfo>(
      level, {{"none", DebugInfo::None}, {"lines", DebugInfo::Lines}, {"full", DebugInfo::Forced}});
}

void setEnvironment(Command& command, std::string_view name) {
  const std::optional<Environment> environment = parseEnvironment(name);
  if (!environment) throw BadValue{std::string(kEnvironments)};
  command.options.target.environment = *environment;
}

void setMaxVersion(Command& command, std::string_view version) {
  command.options.target.maxSpirvVersion = parseSpirvVersion(version);
  if (!command.options.target.maxSpirvVersion) throw BadValue{"a version from 1.0 to 1.6"};
}

// A later entry overrides an earlier one, as it does for llvm-spirv.
void changeExtensions(Command& command, std::string_view list) {
  SpirvExtensions& extensions = command.options.target.spirvExtensions;
  for (const std::string& entry : split(list, ',')) {
    const bool allows = entry.front() == '+';
    const std::string name = entry.substr(1);
    if ((!allows && entry.front() != '-') || (name != "all" && !name.starts_with("SPV_"))) {
      throw BadValue{"a list of +SPV_NAME, -SPV_NAME, +all and -all"};
    }
    if (name == "all") {
      extensions = {.others = allows};
    } else {
      std::erase(extensions.allowed, name);
      std::erase(extensions.denied, name);
      (allows ? extensions.allowed : extensions.denied).push_back(name);
    }
  }
}

void readDeviceProfile(Command& command, std::string_view path) {
  ParsedDeviceProfile parsed = parseDeviceProfile(InputFile::open(std::string(path)).bytes(), path);
  if (!parsed.profile) throw Failure{std::move(parsed.diagnostics)};
  command.options.target.device = std::move(parsed.profile);
  command.warnings.insert(command.warnings.end(), parsed.diagnostics.begin(), parsed.diagnostics.end());
}

void askForReflection(Command& command, std::string_view format) {
  command.options.reflect = true;
  if (format.empty()) return;
  command.reportFormat =
      parseChoice<ReportFormat>(format, {{"table", ReportFormat::Table}, {"json", ReportFormat::Json}});
}

void setTimeLimit(Command& command, std::string_view text) {
  constexpr double kLongest = 1e9;
  const auto seconds = parseNumber<double>(text);
  const bool isUsable = seconds >= 0 && seconds <= kLongest;  // False for NaN too.
  if (!isUsable) throw BadValue{"a number of seconds"};
  command.limits.seconds = seconds;
}

constexpr std::array kFileOptions = {
    Option{.name = "output",
           .shortName = "o",
           .takes = Takes::Value,
           .valueName = "FILE",
           .help = "Link the inputs into this one module (default: INPUT with .spv)",
           .apply = setOutput},
    Option{.name = "assembly",
           .shortName = "S",
           .help = "Write SPIR-V assembly with readable names (default output: INPUT with .spvasm)",
           .apply = chooseAssembly},
    Option{.name = "jobs",
           .shortName = "j",
           .takes = Takes::Value,
           .valueName = "N",
           .help = "Translate each input to its own module, N at a time (0: one a core)",
           .apply = [](Command& command, std::string_view n) { command.parallelJobs = parseNumber<unsigned>(n); }},
    Option{.name = "output-dir",
           .takes = Takes::Value,
           .valueName = "DIR",
           .help = "Translate each input to its own module in this directory",
           .apply = setOutputDirectory},
    Option{.name = "language",
           .shortName = "x",
           .takes = Takes::Value,
           .valueName = "NAME",
           .help = "Read all inputs as cl, clcpp or ir, whatever their extensions",
           .apply = setLanguage},
};

constexpr std::array kModuleOptions = {
    Option{.name = "library",
           .help = "Export external definitions and import undefined symbols",
           .apply = [](Command& command, std::string_view) { command.options.library = true; }},
    Option{.name = "kernel",
           .takes = Takes::Value,
           .valueName = "NAME,...",
           .help = "Keep only these kernels and what they reach",
           .apply = addKernels},
    Option{.name = "debug-info",
           .takes = Takes::Value,
           .valueName = "LEVEL",
           .help = "Keep none, lines or full of the debug information (default: what the target takes)",
           .apply = setDebugInfo},
    Option{.name = "debug-pointees",
           .help = "Also describe what pointers point to, which older validators refuse",
           .apply = [](Command& command, std::string_view) { command.options.debugPointees = true; }},
    Option{.name = "keep-names",
           .help = "Also name the values inside functions",
           .apply = [](Command& command, std::string_view) { command.options.keepNames = true; }},
};

constexpr std::array kTargetOptions = {
    Option{.name = "target-env",
           .takes = Takes::Value,
           .valueName = "ENV",
           .help = kEnvironments,
           .apply = setEnvironment},
    Option{.name = "device-profile",
           .takes = Takes::Value,
           .valueName = "FILE",
           .help = "Suit the device that this file from ocl2spv-profile describes",
           .apply = readDeviceProfile},
    Option{.name = "spirv-max-version",
           .takes = Takes::Value,
           .valueName = "X.Y",
           .help = "The highest SPIR-V version to write, 1.0 to 1.6",
           .apply = setMaxVersion},
    Option{.name = "spirv-ext",
           .takes = Takes::Value,
           .valueName = "LIST",
           .help = "Allow and deny SPIR-V extensions, as in -all,+SPV_KHR_bit_instructions",
           .apply = changeExtensions},
};

constexpr std::array kCheckOptions = {
    Option{.name = "validate",
           .help = "Validate the module before writing it",
           .apply = [](Command& command, std::string_view) { command.validates = true; }},
    Option{.name = "reflect",
           .takes = Takes::OptionalValue,
           .valueName = "FORMAT",
           .help = "Print each kernel's facts as a table (default) or as json; add -o for the module",
           .apply = askForReflection},
    Option{.name = "time-report",
           .help = "Print the time of each stage to standard error",
           .apply = [](Command& command, std::string_view) { command.reportsTime = true; }},
    Option{.name = "time-limit",
           .takes = Takes::Value,
           .valueName = "SECONDS",
           .help = "Processor time for one translation (default: 3 + 1 per MiB read; 0: no limit)",
           .apply = setTimeLimit},
    Option{.name = "memory-limit",
           .takes = Takes::Value,
           .valueName = "MIB",
           .help = "Memory for one translation (default: 1024 + 100 per MiB read; 0: no limit)",
           .apply = [](Command& command,
                       std::string_view size) { command.limits.mebibytes = parseNumber<std::uint32_t>(size); }},
};

constexpr std::array kInformationOptions = {
    Option{.name = "list-builtins",
           .help = "Print each builtin's name, family and required features",
           .apply = [](Command& command, std::string_view) { command.action = Action::ListBuiltins; }},
    Option{.name = "help",
           .shortName = "h",
           .help = "Print this text",
           .apply = [](Command& command, std::string_view) { command.action = Action::PrintHelp; }},
    Option{.name = "version",
           .help = "Print the versions of ocl2spv and of its LLVM",
           .apply = [](Command& command, std::string_view) { command.action = Action::PrintVersion; }},
};

constexpr std::array kGroups = {
    OptionGroup{"Files", kFileOptions},
    OptionGroup{"The module", kModuleOptions},
    OptionGroup{"The target", kTargetOptions},
    OptionGroup{"Checks and reports", kCheckOptions},
    OptionGroup{"Information", kInformationOptions},
};

}  // namespace

void chooseAssembly(Command& command, std::string_view /*value*/) {
  command.writesAssembly = true;
  command.options.keepNames = true;
}

std::span<const OptionGroup> ownOptions() { return kGroups; }

}  // namespace ocl2spv::cli
