#include "command_line.h"

#include <algorithm>
#include <cctype>
#include <iterator>

#include "clang_options.h"
#include "dialect/clang_defaults.h"

namespace ocl2spv::cli {
namespace {

/// Takes -jN or an option of Clang's, and returns how many arguments that took.
std::size_t takeOtherOption(std::span<const std::string> arguments, const OptionTable& table, SourceOptions& source) {
  const std::string& argument = arguments.front();
  if (argument.starts_with("-j") && std::isdigit(static_cast<unsigned char>(argument[2])) != 0) {
    parseOptions(Words{"-j", argument.substr(2)}, table);
    return 1;
  }
  const bool suitsIr = argument.substr(0, argument.find('=')) == "-g" || argument.starts_with("-M") ||
                       argument == dialect::kRoundedDivision;
  if (!suitsIr && !source.firstCompileOption) source.firstCompileOption = argument;
  return takeClangOption(arguments, source);
}

/// To ask for what only this extension can carry is to allow it, unless it is denied by name or a device has a say.
void allowNonSemanticSets(Options& options) {
  SpirvExtensions& extensions = options.target.spirvExtensions;
  const bool isAskedFor = options.preserveAuxiliaryData || options.debugFormat != DebugFormat::OpenCl100;
  if (isAskedFor && !options.target.device) extensions.allowed.emplace_back("SPV_KHR_non_semantic_info");
}

}  // namespace

Command parseCommandLine(std::string_view programName, std::span<const std::string> arguments, OptionTable more) {
  Command command;
  command.options.leakMemory = true;  // A worker exits after its one translation.
  command.options.trustInput = true;  // It is a process of its own already.
  command.actsAsLlvmSpirv = programName.starts_with("llvm-spirv");
  if (command.actsAsLlvmSpirv) {
    command.options.library = true;
    command.options.target.spirvExtensions.others = false;
  }

  std::ranges::move(ownOptions(command), std::back_inserter(more));
  std::ranges::move(llvmSpirvOptions(command), std::back_inserter(more));
  command.inputs =
      parseOptions(arguments, more, [&](auto rest) { return takeOtherOption(rest, more, command.source); });
  if (command.actsAsLlvmSpirv && command.inputs.empty()) command.inputs.emplace_back("-");
  allowNonSemanticSets(command.options);
  // A profile does not tell whether its device has a call stack.
  command.options.allowRecursion |= command.actsAsLlvmSpirv && !command.options.target.device;
  return command;
}

}  // namespace ocl2spv::cli
