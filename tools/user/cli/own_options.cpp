#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include <ocl2spv/passes.hpp>

#include "command_line.h"
#include "input_file.h"
#include "messages.h"
#include "support/refusal.h"
#include "target/emulation.h"

namespace ocl2spv::cli {
namespace {

constexpr std::string_view kEnvironments =
    "opencl1.2, opencl2.0, opencl2.1, opencl2.2, opencl3.0, opencl3.1, vulkan1.2, vulkan1.3 or any";

void setOutput(Command& command, Value path) {
  if (path.empty()) throw BadValue{"a file name"};
  if (command.output) throw UsageError("-o is given twice");
  command.output = path;
}

void setOutputDirectory(Command& command, Value path) {
  if (path.empty()) throw BadValue{"the name of a directory"};
  command.outputDirectory = path;
}

void setLanguage(Command& command, Value name) {
  command.source.language =
      parseChoice<Language>(name, {{"cl", Language::OpenClC}, {"clcpp", Language::CxxForOpenCl}, {"ir", Language::Ir}});
}

void addKernels(Command& command, Value list) {
  const Words names = split(list, ',');
  if (names.empty()) throw BadValue{"the name of a kernel"};
  command.options.kernels.insert(command.options.kernels.end(), names.begin(), names.end());
}

void setDebugInfo(Command& command, Value level) {
  command.options.debugInfo = parseChoice<DebugInfo>(
      level, {{"none", DebugInfo::None}, {"lines", DebugInfo::Lines}, {"full", DebugInfo::Forced}});
}

void setEnvironment(Command& command, Value name) {
  const std::optional<Environment> environment = parseEnvironment(name);
  if (!environment) throw BadValue{std::string(kEnvironments)};
  command.options.target.environment = *environment;
}

void setMaxVersion(Command& command, Value version) {
  command.options.target.maxSpirvVersion = parseSpirvVersion(version);
  if (!command.options.target.maxSpirvVersion) throw BadValue{"a version from 1.0 to 1.6"};
}

// A later entry overrides an earlier one, as it does for llvm-spirv.
void changeExtensions(Command& command, Value list) {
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

void changeQuirks(Command& command, Value list) {
  const std::vector<QuirkInfo> quirks = listQuirks();
  for (const std::string& entry : split(list, ',')) {
    const std::string name = entry.substr(1);
    if ((entry.front() != '+' && entry.front() != '-') ||
        (name != "all" && std::ranges::count(quirks, name, &QuirkInfo::name) == 0))
      throw BadValue{"a list of +NAME and -NAME, with names from --list-quirks or all"};
    command.options.target.quirks.push_back({name, entry.front() == '+'});
  }
}

void addPasses(Words& names, bool takesAll, Value list) {
  const Words more = split(list, ',');
  const std::vector<PassInfo> passes = listPasses();
  const auto isKnown = [&](const std::string& name) {
    return (takesAll && name == "all") || std::ranges::count(passes, name, &PassInfo::name) != 0;
  };
  if (more.empty() || !std::ranges::all_of(more, isKnown)) throw BadValue{"a list of names from --list-passes"};
  names.insert(names.end(), more.begin(), more.end());
}

void readDeviceProfile(Command& command, Value path) {
  ParsedDeviceProfile parsed = parseDeviceProfile(InputFile::open(std::string(path)).bytes(), path);
  if (!parsed.profile) throw Failure{std::move(parsed.diagnostics)};
  command.warnings.insert(command.warnings.end(), parsed.diagnostics.begin(), parsed.diagnostics.end());
  std::optional<DeviceProfile>& device = command.options.target.device;
  if (device) parsed = commonProfile({*device, *parsed.profile});
  if (!parsed.profile) throw UsageError(parsed.diagnostics.front().message);
  command.otherInputs.emplace_back(path);
  device = std::move(parsed.profile);
}

void checkEmulation(const Target& target) try { target::emulatedFeatures(target); } catch (const Refusal& refusal) {
  throw UsageError(refusal.what());
}

void addEmulated(Command& command, Value list) {
  const Words names = split(list, ',');
  if (names.empty()) throw BadValue{"a list of extensions and features, or all"};
  Target& target = command.options.target;
  target.emulated.insert(target.emulated.end(), names.begin(), names.end());
  checkEmulation(target);
}

void turnFallbacksOff(Command& command, Value /*none*/) {
  command.options.target.usesFallbacks = false;
  checkEmulation(command.options.target);
}

void askForReflection(Command& command, Value format) {
  command.options.reflect = true;
  if (format.empty()) return;
  command.reportFormat =
      parseChoice<ReportFormat>(format, {{"table", ReportFormat::Table}, {"json", ReportFormat::Json}});
}

void setWorkGroupSize(Command& command, Value text) {
  constexpr std::uint64_t kLongestSide = 1 << 20;
  const Words sides = split(text, ',');
  std::uint64_t items = sides.empty() || sides.size() > 3 ? 0 : 1;
  for (const std::string& side : sides) {
    const auto length = parseNumber<std::uint64_t>(side);
    items *= length <= kLongestSide ? length : 0;
  }
  if (items == 0) throw BadValue{"one to three numbers from 1 to " + std::to_string(kLongestSide)};
  command.options.workGroupSize = items;
}

void setTimeLimit(Command& command, Value text) {
  constexpr double kLongest = 1e9;
  const auto seconds = parseNumber<double>(text);
  const bool isUsable = seconds >= 0 && seconds <= kLongest;  // False for NaN too.
  if (!isUsable) throw BadValue{"a number of seconds"};
  command.limits.seconds = seconds;
}

}  // namespace

OptionTable ownOptions(Command& command) {
  const auto call = [&](void (*function)(Command&, Value)) { return std::bind_front(function, std::ref(command)); };
  Options& options = command.options;
  return {
      heading("Files"),
      {"-o, --output FILE", "Link the inputs into this one module (default: INPUT with .spv)", call(setOutput)},
      {"-S, --assembly", "Write SPIR-V assembly with readable names (default output: INPUT with .spvasm)",
       [&](Value) { command.chooseAssembly(); }},
      {"-j, --jobs N", "Translate each input to its own module, N at a time (0: one a core)",
       [&](Value count) { command.parallelJobs = parseNumber<unsigned>(count); }},
      {"--output-dir DIR", "Translate each input to its own module in this directory", call(setOutputDirectory)},
      {"-x, --language NAME", "Read all inputs as cl, clcpp or ir, whatever their extensions", call(setLanguage)},

      heading("The module"),
      {"--library", "Export external definitions and import undefined symbols", set(options.library, true)},
      {"--kernel NAME,...", "Keep only these kernels and what they reach", call(addKernels)},
      {"--allow-recursion", "Only warn of recursion, which a driver with a call stack runs",
       set(options.allowRecursion, true)},
      {"--aggregate-atomics", "Let one atomic serve the work-items of a sub-group that update the same address",
       set(options.aggregateAtomics, true)},
      {"--debug-info LEVEL", "Keep none, lines or full of the debug information (default: what the target takes)",
       call(setDebugInfo)},
      {"--debug-pointees", "Also describe what pointers point to, which older validators refuse",
       set(options.debugPointees, true)},
      {"--keep-names", "Also name the values inside functions", set(options.keepNames, true)},

      heading("The target"),
      {"--target-env ENV", kEnvironments, call(setEnvironment)},
      {"--device-profile FILE", "Suit the device that this file from ocl2spv-profile describes; may be repeated",
       call(readDeviceProfile)},
      {"--no-fallbacks", "Refuse a builtin that the target lacks, and do not replace it", call(turnFallbacksOff)},
      {"--emulate NAME,...", "Let source see these extensions and features, or all, where fallbacks provide them",
       call(addEmulated)},
      {"--spirv-max-version X.Y", "The highest SPIR-V version to write, 1.0 to 1.6", call(setMaxVersion)},
      {"--spirv-ext LIST", "Allow and deny SPIR-V extensions, as in -all,+SPV_KHR_bit_instructions",
       call(changeExtensions)},

      {"--quirk LIST", "Turn workarounds for drivers on and off, as in -all,+signed-abs", call(changeQuirks)},
      heading("Looking inside"),
      {"--print-after PASS,...", "Print the IR to standard error after these passes, or after all",
       std::bind_front(addPasses, std::ref(options.printAfter), true)},
      {"--run-pass PASS,...", "Run only these passes, and write LLVM IR (default output: standard output)",
       std::bind_front(addPasses, std::ref(options.onlyPasses), false)},
      {"--verify-each", "Run LLVM's verifier after each pass", set(options.verifyEach, true)},
      heading("Checks and reports"),
      {"--validate", "Validate the module before writing it", set(command.validates, true)},
      {"--reflect[=FORMAT]", "Print each kernel's facts as a table (default) or as json; add -o for the module",
       call(askForReflection)},
      {"--work-group-size X[,Y[,Z]]", "For the occupancy in --reflect, of kernels that require no size",
       call(setWorkGroupSize)},
      {"--remarks", "Say which fallbacks were used, and why an atomic was not aggregated", set(options.remarks, true)},
      {"--time-report", "Print the time of each stage and pass to standard error", set(command.reportsTime, true)},
      {"--budget STEPS", "How far the program may expand, besides 2 steps for each byte read (default: 1000000)",
       storeNumber(options.budgetBase)},
      {"--time-limit SECONDS", "Processor time to translate and validate (default: 3 + 1 per MiB read; 0: no limit)",
       call(setTimeLimit)},
      {"--memory-limit MIB", "Memory for one translation (default: 1024 + 100 per MiB read; 0: no limit)",
       [&](Value size) { command.limits.mebibytes = parseNumber<std::uint32_t>(size); }},

      heading("Information"),
      {"--list-builtins", "Print each builtin's name, family, required features and instructions",
       set(command.action, Action::ListBuiltins)},
      {"--list-passes", "Print each pass's name, condition and guarantee, in their order",
       set(command.action, Action::ListPasses)},
      {"--list-quirks", "Print each workaround's name, state for the target, drivers, symptom and remedy",
       set(command.action, Action::ListQuirks)},
      {"-h, --help", "Print this text", set(command.action, Action::PrintHelp)},
      {"--version", "Print the versions of ocl2spv and of its LLVM", set(command.action, Action::PrintVersion)},
  };
}

}  // namespace ocl2spv::cli
