// llvm-spirv's forward command line. -o, --spirv-max-version and --spirv-ext are among our own options.

#include <algorithm>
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

// A client that asks for another format may not read ours, but every consumer reads OpLine.
void chooseDebugFormat(Command& command, Value format) {
  const bool isOurs = parseChoice<bool>(
      format,
      {{"ocl-100", true}, {"legacy", false}, {"nonsemantic-shader-100", false}, {"nonsemantic-shader-200", false}});
  if (isOurs) {
    if (command.options.debugInfo == DebugInfo::Full) command.options.debugInfo = DebugInfo::Forced;
    return;
  }
  command.options.debugInfo = std::min(command.options.debugInfo, DebugInfo::Lines);
  command.warnings.push_back({.severity = Severity::Warning,
                              .code = Code::InvalidOption,
                              .message = "--spirv-debug-info-version=" + std::string(format) +
                                         " keeps source lines only; the one full format of ocl2spv is ocl-100",
                              .input = "ocl2spv"});
}

// "fast" permits fusing and does not demand it, so following the source honours it too.
void checkContraction(Value mode) {
  if (parseChoice<bool>(mode, {{"on", false}, {"fast", false}, {"off", true}})) {
    throw UsageError(
        "'--spirv-fp-contract=off' is not supported: contraction follows the source, so compile it with "
        "-ffp-contract=off");
  }
}

void checkMad(Value allowed) {
  if (allowed.empty() || parseChoice<bool>(allowed, {{"true", true}, {"1", true}, {"false", false}, {"0", false}}))
    return;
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
      {"--spirv-tools-dis", "", [&](Value) { command.chooseAssembly(); }},

      withoutEffect("--preserve-ocl-kernel-arg-type-metadata-through-string[=BOOL]"),
      withoutEffect("--spirv-allow-extra-diexpressions[=BOOL]"),
      withoutEffect("--spirv-lower-const-expr[=BOOL]"),
      withoutEffect("--spirv-mem2reg[=BOOL]"),
      withoutEffect("--spirv-erase-cl-md[=BOOL]"),
      withoutEffect("--spirv-verify-regularize-passes[=BOOL]"),
      withoutEffect("--spirv-gen-kernel-arg-name-md[=BOOL]"),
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
      refused("--spirv-preserve-auxdata", "ocl2spv does not carry LLVM's attributes and metadata for a way back"),
      refused("--spirv-emit-function-ptr-addr-space", "ocl2spv does not translate function pointers"),
  };
}

}  // namespace ocl2spv::cli
