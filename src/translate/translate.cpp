// The pipeline.
#include <ocl2spv/ocl2spv.hpp>

#include <algorithm>
#include <chrono>
#include <exception>
#include <new>
#include <optional>
#include <utility>

#include "input/program.h"
#include "input/sniff.h"
#include "ir/fallback_notes.h"
#include "isolate/guard.h"
#include "lower/lower.h"
#include "passes/pipeline.h"
#include "reflect/reflect.h"
#include "support/budget.h"
#include "support/input_limits.h"
#include "support/refusal.h"
#include "support/stack.h"
#include "target/rules.h"
#include "translate/stages.h"

namespace ocl2spv {
namespace {

bool hasErrors(const Result& result) {
  return std::ranges::find(result.diagnostics, Severity::Error, &Diagnostic::severity) != result.diagnostics.end();
}

/// Runs and times a stage, unless an earlier one has failed.
template <typename Stage>
void runStage(const char* name, Result& result, const Budget& budget, Stage stage) {
  if (hasErrors(result)) return;
  budget.checkPatience();
  const auto start = std::chrono::steady_clock::now();
  stage();
  result.stageTimes.push_back({.stage = name, .time = std::chrono::steady_clock::now() - start});
}

void warnIfDeviceTakesNoSpirv(const std::optional<DeviceProfile>& device, Result& result) {
  if (!device || !device->takesNoSpirv) return;
  const std::string name = device->name.empty() ? "" : " \"" + device->name + "\"";
  result.diagnostics.push_back({.severity = Severity::Warning,
                                .code = Code::TargetLacksFeature,
                                .message = "the device" + name + " takes no SPIR-V, so it cannot load this module"});
}

void remarkOnFallbacks(const llvm::Module& module, ir::Reporter& reporter) {
  for (const llvm::Function& function : module) {
    for (const llvm::StringRef name : ir::fallbacksIn(function))
      reporter.report({Code::Remark, "a fallback stands for " + name.str()}, function, nullptr, Severity::Note);
  }
}

void runPipeline(llvm::function_ref<std::optional<input::Program>()> read, const Options& options, Budget& budget,
                 Result& result) {
  if (options.timeLimit.count() < 0) throw Refusal(Code::InvalidOption, "the time limit is negative");
  const target::Rules rules(options.target);
  warnIfDeviceTakesNoSpirv(options.target.device, result);
  std::optional<input::Program> program;
  runStage("read", result, budget, [&] { program = read(); });
  if (!program) return;
  // Vulkan has no linkage, so a program without kernels exports nothing.
  if (rules.isShader()) program->isLibrary = false;
  passes::Job job{
      *program->module, program->isLibrary, options, rules, program->sights, budget, ir::Reporter(result.diagnostics)};
  passes::run(job, result);
  if (!options.onlyPasses.empty()) return;
  runStage("lower", result, budget, [&] {
    result.words =
        lower::run(*program->module, program->isLibrary, options, rules, job.vulkan, budget, result.diagnostics);
  });
  if (options.remarks) remarkOnFallbacks(*program->module, job.reporter);
  if (options.reflect || options.target.device) {
    // Describing the kernels also holds them to the device's limits.
    runStage("reflect", result, budget, [&] {
      Reflection reflection = reflect::describe(*program->module, result.words, options, budget, result.diagnostics);
      if (rules.isShader()) reflection.vulkan = std::move(job.vulkan);
      if (options.reflect) result.reflection = std::move(reflection);
    });
  }
  if (options.leakMemory && program) {
    std::ignore = program->module.release();
    std::ignore = program->context.release();
  }
}

std::optional<Result> translateIfUntrusted(std::span<const Input> inputs, const Options& options) {
  const auto isBitcode = [](const Input& one) { return input::sniff(one.bytes) == input::FileKind::Bitcode; };
  const auto isTooLarge = [](const Input& one) { return one.bytes.size() > input::kMaxInputBytes; };
  if (options.trustInput || options.timeLimit.count() < 0 || std::ranges::any_of(inputs, isTooLarge) ||
      std::ranges::none_of(inputs, isBitcode)) {
    return std::nullopt;
  }
  return isolate::translateGuarded(inputs, options);
}

std::string namesOf(std::span<const Input> inputs) {
  std::string names;
  for (const Input& input : inputs) names += (names.empty() ? "" : " + ") + input.name;
  return names;
}

/// Turns each way in which `work` can fail into a diagnostic.
void report(const std::string& inputNames, Result& result, llvm::function_ref<void()> work) {
  try {
    work();
  } catch (const Cancelled& reason) {
    result.diagnostics.push_back({.code = Code::Cancelled, .message = reason.what()});
  } catch (const MissingFeature& missing) {
    result.diagnostics.push_back({.code = missing.code(), .message = std::string("the module ") + missing.what()});
  } catch (const Refusal& refusal) {
    result.diagnostics.push_back({.code = refusal.code(), .message = refusal.what()});
  } catch (const std::bad_alloc&) {
    result.diagnostics.push_back({.code = Code::LimitExceeded, .message = "the translation ran out of memory"});
  } catch (const std::exception& fault) {
    result.diagnostics.push_back({.code = Code::Internal, .message = std::string("internal error: ") + fault.what()});
  }
  if (hasErrors(result)) result.words.clear();
  for (Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.input.empty()) diagnostic.input = inputNames;
  }
}

}  // namespace

Result translate(std::span<const Input> inputs, const Options& options) {
  Result result;
  report(namesOf(inputs), result, [&] {
    if (std::optional<Result> guarded = translateIfUntrusted(inputs, options)) {
      result = std::move(*guarded);
      return;
    }
    Budget budget(options, inputs);
    const auto read = [&] { return input::read(inputs, options, budget, result.diagnostics); };
    runWithDeepStack([&] { runPipeline(read, options, budget, result); });
  });
  return result;
}

OwnedModule gather(std::span<const Input> inputs, const Options& options, Result& result) {
  OwnedModule module;
  report(namesOf(inputs), result, [&] {
    Budget budget(options, inputs);
    const auto read = [&] { module = input::gather(inputs, options, budget, result.diagnostics); };
    runWithDeepStack([&] { runStage("link", result, budget, read); });
  });
  if (module) module->setModuleIdentifier(namesOf(inputs));
  return module;
}

Result translate(OwnedModule module, const Options& options) {
  Result result;
  report(std::string(module->getModuleIdentifier()), result, [&] {
    Budget budget(options, {});
    budget.addInput(input::estimatedBytes(*module));
    const auto read = [&] { return input::adopt(std::move(module), options, budget, result.diagnostics); };
    runWithDeepStack([&] { runPipeline(read, options, budget, result); });
  });
  return result;
}

Result translate(const Input& input, const Options& options) { return translate({&input, 1}, options); }

}  // namespace ocl2spv
