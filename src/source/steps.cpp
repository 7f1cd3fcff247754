#include "source/steps.h"

#include <llvm/IR/Function.h>

#include <algorithm>
#include <chrono>
#include <new>
#include <utility>

#include "dialect/build_options.h"
#include "dialect/clang_defaults.h"
#include "frontend/frontend.h"
#include "ir/calls.h"
#include "source/cache.h"
#include "source/request.h"
#include "support/budget.h"
#include "support/refusal.h"
#include "support/stack.h"
#include "translate/stages.h"

namespace ocl2spv::source {
namespace {

using Clock = std::chrono::steady_clock;
using isolate::SourceStep;

constexpr llvm::StringLiteral kRoundedDivisionMark = "ocl2spv.rounded-division";

std::string kernelDeclarationsOf(const llvm::Module& module) {
  llvm::Module declarations("", module.getContext());
  for (const llvm::Function& kernel : llvm::make_filter_range(module, ir::isEntryPoint)) {
    llvm::Function* copy = llvm::Function::Create(kernel.getFunctionType(), llvm::Function::ExternalLinkage,
                                                  kernel.getName(), declarations);
    copy->copyMetadata(&kernel, 0);
    copy->setSubprogram(nullptr);
  }
  return frontend::bitcodeOf(declarations);
}

class Call {
 public:
  explicit Call(const isolate::SourceRequest& request) : request_(request) {}

  SourceResult run() && {
    try {
      patience_.checkPatience();
      const CacheEntry entry(request_);
      if (std::optional<SourceResult> hit = entry.load()) {
        hit->stageTimes = {{"cache", Clock::now() - start_}};
        return std::move(*hit);
      }
      runWithDeepStack([&] { finish(request_.step == SourceStep::Link ? link() : compile()); });
      if (result_.ok() && isRepeatable_) entry.store(result_, probes_);
    } catch (const Cancelled& reason) {
      report({.code = Code::Cancelled, .message = reason.what()});
    } catch (const Refusal& refusal) {
      report({.code = refusal.code(), .message = refusal.what()});
    } catch (const std::bad_alloc&) {
      report({.code = Code::LimitExceeded, .message = "the compilation ran out of memory"});
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] dialect::Goal goal() const {
    if (request_.step == SourceStep::Precompile) return dialect::Goal::Precompiled;
    if (request_.step == SourceStep::Compile) return dialect::Goal::Object;
    return request_.options.library ? dialect::Goal::Library : dialect::Goal::Program;
  }

  [[nodiscard]] bool asksForRoundedDivision() const {
    return llvm::is_contained(dialect::splitBuildOptions(request_.source.buildOptions), dialect::kRoundedDivision);
  }

  OwnedModule compile() {
    dialect::Request forClang = requestFor(request_.source, request_.options, goal());
    forClang.notesProbes = request_.cache.has_value();
    dialect::Outcome outcome = frontend::compile(forClang);
    result_.log = std::move(outcome.log);
    result_.diagnostics = std::move(outcome.diagnostics);
    for (Diagnostic& diagnostic : result_.diagnostics) diagnostic.input = nameOf(request_.source);
    probes_ = std::move(outcome.probes);
    isRepeatable_ = outcome.isRepeatable;
    if (outcome.module && request_.step != SourceStep::Build) {
      if (request_.step == SourceStep::Precompile && asksForRoundedDivision())
        outcome.module->addModuleFlag(llvm::Module::Max, kRoundedDivisionMark, 1);
      result_.bitcode = frontend::bitcodeOf(*outcome.module);
      outcome.module = {};
    }
    if (outcome.module) outcome.module->setModuleIdentifier(nameOf(request_.source));
    result_.stageTimes.push_back({"compile", Clock::now() - start_});
    return std::move(outcome.module);
  }

  OwnedModule link() {
    Result linking;
    OwnedModule module = gather(request_.objects, request_.options, linking);
    take(std::move(linking));
    if (!module) return module;
    const Clock::time_point begin = Clock::now();
    frontend::optimiseLinked(*module, request_.options.library);
    result_.stageTimes.push_back({"optimise", Clock::now() - begin});
    return module;
  }

  void finish(OwnedModule module) {
    if (!module) return;
    patience_.checkPatience();
    Options rest = request_.options;
    rest.correctlyRoundedDivideSqrt |=
        asksForRoundedDivision() || module->getModuleFlag(kRoundedDivisionMark) != nullptr;
    const auto taken = std::chrono::floor<std::chrono::milliseconds>(Clock::now() - start_);
    if (rest.timeLimit.count() > 0) rest.timeLimit = std::max(rest.timeLimit - taken, std::chrono::milliseconds(1));
    std::string declarations = request_.declaresKernels ? kernelDeclarationsOf(*module) : "";
    take(translate(std::move(module), rest));
    if (!result_.words.empty()) result_.bitcode = std::move(declarations);
  }

  void take(Result part) {
    for (Diagnostic& diagnostic : part.diagnostics) report(std::move(diagnostic));
    llvm::append_range(result_.stageTimes, part.stageTimes);
    result_.reflection = std::move(part.reflection);
    result_.words = std::move(part.words);
  }

  void report(Diagnostic diagnostic) { source::report(std::move(diagnostic), request_, result_); }

  const isolate::SourceRequest& request_;
  Clock::time_point start_ = Clock::now();
  Budget patience_{request_.options, {}};
  SourceResult result_;
  std::vector<dialect::Probe> probes_;
  bool isRepeatable_ = true;
};

}  // namespace

SourceResult run(const isolate::SourceRequest& request) { return Call(request).run(); }

void report(Diagnostic diagnostic, const isolate::SourceRequest& request, SourceResult& result) {
  if (request.step != SourceStep::Link) {
    diagnostic.input = nameOf(request.source);
  } else if (diagnostic.input.empty()) {
    for (const Input& object : request.objects)
      diagnostic.input += (diagnostic.input.empty() ? "" : " + ") + object.name;
  }
  result.log += format(diagnostic) + "\n";
  result.diagnostics.push_back(std::move(diagnostic));
}

}  // namespace ocl2spv::source
