#include "job.h"

#include <ocl2spv/validate.hpp>

#include <new>
#include <string_view>
#include <vector>

#include "input_file.h"
#include "messages.h"
#include "output_file.h"
#include "source_input.h"
#include "time_report.h"

namespace ocl2spv::cli {
namespace {

Result translateConfined(const Command& command, const Job& job, std::span<const InputFile> files,
                         const Witness& witness) {
  std::vector<Input> inputs;
  std::size_t inputBytes = 0;
  for (const InputFile& file : files) {
    inputs.push_back({inputName(job.inputs[inputs.size()]), file.bytes()});
    inputBytes += file.bytes().size();
  }
  const Confinement confinement(witness, command.limits, inputBytes);
  return translate(inputs, command.options);
}

bool isValid(const Command& command, const Job& job, std::span<const std::uint32_t> words) {
  const std::vector<Diagnostic> faults = validate(words, command.options.target, {.name = inputNames(job.inputs)});
  printDiagnostics(faults);
  return faults.empty();
}

void writeModule(const Command& command, const Job& job, std::span<const std::uint32_t> words) {
  if (!command.writesAssembly) {
    return writeOutput(job.output, {reinterpret_cast<const char*>(words.data()), words.size_bytes()}, Content::Binary);
  }
  const Disassembly assembly = disassemble(words);
  if (!assembly.ok()) {
    Failure failure{assembly.diagnostics.front()};
    failure.diagnostic.input = inputNames(job.inputs);
    throw Failure(failure);
  }
  writeOutput(job.output, assembly.text, Content::Text);
}

bool runStages(const Command& command, const Job& job, const Witness& witness) {
  TimeReport times;
  SourceCompiler compiler(command, job);
  std::vector<InputFile> files;
  for (const std::string& path : job.inputs) {
    files.push_back(isSource(command, path) ? compiler.compile(path) : InputFile::open(path));
  }
  times.endStage(hasSource(command, job.inputs) ? "compile" : "open");

  const Result result = translateConfined(command, job, files, witness);
  times.endStages(result.stageTimes, "other");
  printDiagnostics(result.diagnostics);
  if (!result.ok()) return false;

  if (command.validates) {
    if (!isValid(command, job, result.words)) return false;
    times.endStage("validate");
  }

  compiler.writeDependencies();
  writeModule(command, job, result.words);
  times.endStage("output");
  if (command.reportsTime) printMessage(times.text(inputNames(job.inputs)));
  return true;
}

}  // namespace

bool runJob(const Command& command, const Job& job, const Witness& witness) {
  try {
    return runStages(command, job, witness);
  } catch (const Failure& failure) {
    printDiagnostic(failure.diagnostic);
  } catch (const SourceRefused&) {  // NOLINT(bugprone-empty-catch): Clang has printed why.
  } catch (const std::bad_alloc&) {
    printDiagnostic({.code = Code::LimitExceeded, .message = "out of memory", .input = inputNames(job.inputs)});
  }
  return false;
}

}  // namespace ocl2spv::cli
