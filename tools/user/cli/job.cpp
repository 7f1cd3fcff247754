#include "job.h"

#include <ocl2spv/validate.hpp>

#include <new>
#include <utility>
#include <vector>

#include "confinement.h"
#include "dialect/clang_defaults.h"
#include "input/program.h"
#include "input_file.h"
#include "last_words.h"
#include "messages.h"
#include "output_file.h"
#include "pages.h"
#include "protected_files.h"
#include "source_input.h"
#include "support/text.h"
#include "time_report.h"
#include "translate/stages.h"

namespace ocl2spv::cli {
namespace {

void validateInto(Result& result, const Command& command, const Job& job) {
  for (Diagnostic& fault : validate(result.words, command.options.target, {.name = inputNames(job.inputs)})) {
    if (fault.code == Code::Recursion && command.options.allowRecursion) continue;
    result.diagnostics.push_back(std::move(fault));
    result.words.clear();
  }
}

Options optionsOf(const Command& command) {
  Options options = command.options;
  options.correctlyRoundedDivideSqrt =
      std::ranges::count(command.source.clangArguments, dialect::kRoundedDivision) != 0;
  return options;
}

Result finish(Result result, const Command& command, const Job& job, Confinement& confinement, TimeReport& times) {
  times.endStages(result.stageTimes, "other");
  if (command.validates && result.ok()) {
    confinement.startValidation(command.limits, std::span(result.words).size_bytes());
    validateInto(result, command, job);
    times.endStage("validate");
  }
  return result;
}

Result translateModule(OwnedModule module, const Command& command, const Job& job, TimeReport& times) {
  Confinement confinement(inputNames(job.inputs), command.limits, input::estimatedBytes(*module),
                          /*followsClang=*/true);
  return finish(translate(std::move(module), optionsOf(command)), command, job, confinement, times);
}

struct OpenInputs {
  OpenInputs(const Command& command, const Job& job, SourceCompiler& compiler) {
    files.reserve(job.inputs.size());
    for (const std::string& path : job.inputs) {
      files.push_back(isSource(command, path) ? InputFile(compiler.precompile(path)) : InputFile::open(path));
      bytes += list.emplace_back(Input{inputName(path), files.back().bytes()}).bytes.size();
    }
  }

  std::vector<InputFile> files;
  std::vector<Input> list;
  std::size_t bytes = 0;
};

/// Throws Failure.
OwnedModule link(const OpenInputs& inputs, const Command& command, const Job& job, const Options& options,
                 Result& linking) {
  const Confinement confinement(inputNames(job.inputs), command.limits, inputs.bytes, /*followsClang=*/true);
  blameCrashOnInput(inputNames(job.inputs));
  OwnedModule module = gather(inputs.list, options, linking);
  if (!module) throw Failure{linking.diagnostics};
  printDiagnostics(linking.diagnostics);
  return module;
}

void writeBitcode(const Command& command, const Job& job, SourceCompiler& compiler) {
  const OpenInputs inputs(command, job, compiler);
  job.protectedFiles->requireSpared(job.output, "-o");
  ProtectedFiles(compiler.headers()).requireSpared(job.output, "-o");
  if (job.inputs.size() == 1) return writeOutput(job.output, inputs.list.front().bytes, Content::Binary);
  Result linking;
  writeOutput(job.output, compiler.bitcodeOf(*link(inputs, command, job, {.library = true}, linking)), Content::Binary);
}

Result translateInputs(const Command& command, const Job& job, SourceCompiler& compiler, TimeReport& times) {
  const bool compiles = hasSource(command, job.inputs);
  if (compiles && job.inputs.size() == 1) {
    OwnedModule module = compiler.compile(job.inputs.front());
    times.endStage("compile");
    return translateModule(std::move(module), command, job, times);
  }

  const OpenInputs inputs(command, job, compiler);
  times.endStage(compiles ? "compile" : "open");
  if (!compiles && !command.optimisesBitcode) {
    Confinement confinement(inputNames(job.inputs), command.limits, inputs.bytes);
    blameCrashOnInput(inputNames(job.inputs));
    prepareHeap(inputs.bytes);
    return finish(translate(inputs.list, optionsOf(command)), command, job, confinement, times);
  }

  Result linking;
  OwnedModule module = link(inputs, command, job, command.options, linking);
  compiler.optimise(*module);
  times.endStages(linking.stageTimes, "optimise");
  return translateModule(std::move(module), command, job, times);
}

void warnOfLegacyDebugInfo(const Job& job, std::span<const std::uint32_t> words) {
  constexpr std::size_t kHeaderWords = 5;
  constexpr std::uint32_t kLine = 4 << 16 | 8;  // The first word of an OpLine.
  std::size_t place = kHeaderWords;
  while (place < words.size() && words[place] != kLine) place += words[place] >> 16;
  if (place >= words.size()) return;
  printDiagnostic({.severity = Severity::Warning,
                   .code = Code::InvalidOption,
                   .message = "--spirv-debug-info-version=legacy keeps source lines only",
                   .input = inputNames(job.inputs)});
}

void writeModule(const Command& command, const Job& job, std::span<const std::uint32_t> words) {
  if (!command.writesAssembly) {
    return writeOutput(job.output, {reinterpret_cast<const char*>(words.data()), words.size_bytes()}, Content::Binary);
  }
  const Disassembly assembly = disassemble(words);
  if (!assembly.ok()) throw failure(Code::Internal, inputNames(job.inputs), assembly.diagnostics.front().message);
  writeOutput(job.output, assembly.text, Content::Text);
}

void writeReport(const Command& command, const Job& job, const Reflection& reflection) {
  const bool isJson = command.reportFormat == ReportFormat::Json;
  writeOutput(job.report, isJson ? toJson(reflection) : toTable(reflection), Content::Text);
}

void runStages(const Command& command, const Job& job, const FrontEnd* frontEnd) {
  TimeReport times;
  SourceCompiler compiler(command, job, frontEnd);
  if (command.writesBitcode) return writeBitcode(command, job, compiler);
  const Result result = translateInputs(command, job, compiler, times);
  const bool writesIr = !command.options.onlyPasses.empty() &&
                        std::ranges::count(result.diagnostics, Severity::Error, &Diagnostic::severity) == 0;
  if (!writesIr) printMessage(result.listing);
  if (!result.ok() && !writesIr) throw Failure{result.diagnostics};
  printDiagnostics(result.diagnostics);
  if (command.asksForLegacyDebugInfo) warnOfLegacyDebugInfo(job, result.words);

  const ProtectedFiles headers(compiler.headers());
  for (const ProtectedFiles* inputs : {job.protectedFiles.get(), &headers}) {
    inputs->requireSpared(job.output, "-o");
    if (result.reflection) inputs->requireSpared(job.report, "--output-dir");
    if (compiler.wantsDependencies()) inputs->requireSpared(compiler.dependencyFile(), "-MF");
  }
  // The module comes last, so that a run which fails never leaves one that looks up to date.
  compiler.writeDependencies();
  if (result.reflection) writeReport(command, job, *result.reflection);
  if (writesIr) writeOutput(job.output, visibleLines(result.listing), Content::Text);
  if (result.ok() && !job.output.empty()) writeModule(command, job, result.words);
  times.endStage("output");
  if (command.reportsTime) printMessage(times.text(inputNames(job.inputs)));
}

}  // namespace

ExitStatus runJob(const Command& command, const Job& job, const FrontEnd* frontEnd) {
  resetLastWords(inputNames(job.inputs));
  catchFatalEvents();
  try {
    runStages(command, job, frontEnd);
    return ExitStatus::Done;
  } catch (const Failure& failure) {
    printDiagnostics(failure.diagnostics);
  } catch (const std::bad_alloc&) {
    printDiagnostic({.code = Code::LimitExceeded, .message = "out of memory", .input = inputNames(job.inputs)});
  }
  return ExitStatus::Refused;
}

}  // namespace ocl2spv::cli
