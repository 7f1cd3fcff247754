// llvm-spirv's forward command line. -o, --spirv-max-version and --spirv-ext are among our own options.

#include <algorithm>
#include <optional>
#include <string>

#include "command_line.h"

namespace ocl2spv::cli {
namespace {

constexpr std::string_view kForwardOnly = "ocl2spv translates from LLVM IR to SPIR-V only, and never reads SPIR-V";

void importIntrinsics(Command& command, Value list) {
  Words prefixes = split(list, ',');
  if (prefixes.empty()) prefixes.emplace_back("llvm.");
  Words& imported = command.options.importedIntrinsics;
  imported.insert(imported.end(), prefixes.begin(), prefixes.end());
}

void chooseDebugFormat(Command& command, Value name) {
  const auto format =
      parseChoice<std::optional<DebugFormat>>(name, {{"ocl-100", DebugFormat::OpenCl100},
                                                     {"legacy", std::nullopt},
                                                     {"nonsemantic-shader-100", DebugFormat::NonSemantic100},
                                                     {"nonsemantic-shader-200", DebugFormat::NonSemantic200}});
  Options& options = command.options;
  options.debugFormat = format.value_or(DebugFormat::OpenCl100);
  command.asksForLegacyDebugInfo = !format;
  // A client that asks for the format that we lack may not read another, but every consumer reads OpLine.
  if (!format) options.debugInfo = std::min(options.debugInfo, DebugInfo::Lines);
  if (options.debugInfo == DebugInfo::Full) options.debugInfo = DebugInfo::Forced;
}

// "fast" permits fusing and does not demand it, so following the source honours it too.
void checkContraction(Value mode) {
  if (parseChoice<bool>(mode, {{"on", false}, {"fast", false}, {"off", true}})) {
    throw UsageError(
        "'--spirv-fp-contract=off' is not supported: contraction follows the source, so compile it with "
        "-ffp-contract=off");
  }
}

bool isOn(Value flag) {
  return flag.empty() || parseChoice<bool>(flag, {{"true", true}, {"1", true}, {"false", false}, {"0", false}});
}

void checkMad(Value allowed) {
  if (isOn(allowed)) return;
  throw UsageError("'--spirv-replace-fmuladd-with-ocl-mad=" + std::string(allowed) +
                   "' is not supported: llvm.fmuladd always becomes mad, so compile with -ffp-contract=off");
}

void checkInstructionSet(Value set) {
  if (set != "OpenCL.std") throw BadValue{"OpenCL.std"};
}

/// An option that asks for what we always do, permits something, tunes llvm-spirv's own passes, or acts only in its
/// reverse direction.
Option withoutEffect(std::string_view synopsis) {
  return {.synopsis = synopsis, .apply = [](Value) {}};
}

Option refused(std::string_view name, std::string_view reason) { return {.synopsis = name, .help = reason}; }

}  // namespace

OptionTable llvmSpirvOptions(Command& command) {
  return {
      {"--spirv-allow-unknown-intrinsics[=LIST]", "", [&](Value list) { importIntrinsics(command, list); }},
      {"--spirv-debug-info-version FORMAT", "", [&](Value format) { chooseDebugFormat(command, format); }},
      {"--spirv-fp-contract MODE", "", checkContraction},
      {"--spirv-replace-fmuladd-with-ocl-mad[=BOOL]", "", checkMad},
      {"--spirv-ext-inst SET", "", checkInstructionSet},
      {"--spirv-preserve-auxdata[=BOOL]", "", [&](Value flag) { command.options.preserveAuxiliaryData = isOn(flag); }},
      {"--spirv-tools-dis", "", [&](Value) { command.chooseAssembly(); }},

      withoutEffect("--preserve-ocl-kernel-arg-type-metadata-through-string[=BOOL]"),
      withoutEffect("--spirv-allow-extra-diexpressions[=BOOL]"),
      withoutEffect("--spirv-lower-const-expr[=BOOL]"),
      withoutEffect("--spirv-mem2reg[=BOOL]"),
      withoutEffect("--spirv-erase-cl-md[=BOOL]"),
      withoutEffect("--spirv-verify-regularize-passes[=BOOL]"),
      withoutEffect("--spirv-gen-kernel-arg-name-md[=BOOL]"),
      withoutEffect("--spirv-emit-function-ptr-addr-space[=BOOL]"),
      withoutEffect("--spirv-expand-step[=BOOL]"),
      withoutEffect("--spirv-target-env NAME"),
      withoutEffect("--spirv-builtin-format NAME"),

      refused("-r", kForwardOnly),
      refused("--to-text", kForwardOnly),
      refused("--to-binary", kForwardOnly),
      refused("--spec-const", kForwardOnly),
      refused("--spec-const-info", kForwardOnly),
      refused("--spirv-print-report", kForwardOnly),
      refused("-s", "ocl2spv never writes LLVM IR"),
      refused("--spirv-text", "that text format is llvm-spirv's own; -S writes standard SPIR-V assembly"),
      refused("--spirv-debug", "it traces llvm-spirv's own code; --time-report shows the stages of ocl2spv"),
  };
}

}  // namespace ocl2spv::cli
