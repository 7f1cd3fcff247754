#include "frontend/frontend.h"

#include <clang/Basic/OpenCLOptions.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "frontend/action.h"
#include "frontend/files.h"
#include "frontend/log.h"
#include "frontend/nesting.h"
#include "frontend/optimiser.h"
#include "frontend/pruning.h"
#include "frontend/repairs.h"
#include "input/program.h"
#include "support/llvm_versions.h"

namespace ocl2spv::frontend {
namespace {

/// Clang does not know it.
constexpr std::string_view kClearsLocals = "-cl-zero-init-local-mem-vars";

bool isLevel(const std::string& argument) { return argument.starts_with("-O"); }

bool asksForQuickLevel(const Request& request) {
  const auto last = std::find_if(request.arguments.rbegin(), request.arguments.rend(), isLevel);
  if (last != request.arguments.rend()) return *last == dialect::kQuickLevel;
  // Remarks are about the passes that Clang runs.
  const auto asksForRemarks = [](const std::string& argument) { return argument.starts_with("-Rpass"); };
  return request.goal != Goal::Object && llvm::none_of(request.arguments, asksForRemarks);
}

/// Null after an error in the arguments.
std::unique_ptr<clang::CompilerInvocation> invocationFor(const Request& request, const Files& files, Outcome& outcome) {
  const std::string hiding = "-ffile-prefix-map=" + std::string(kMemoryFolder) + "=";
  std::vector<const char*> arguments = {"clang", "--no-default-config", "-resource-dir", kResourceFolder.data(),
                                        hiding.c_str()};
  const bool isQuick = asksForQuickLevel(request);
  for (const std::string& argument : request.arguments) {
    const bool isOverruled = isQuick && isLevel(argument) && arguments.back() != std::string_view("-Xclang");
    if (argument != kClearsLocals && argument != dialect::kQuickLevel && !isOverruled)
      arguments.push_back(argument.c_str());
  }
  clang::DiagnosticOptions options;
  Log log(options, Code::InvalidOption);
  auto invocation = clang::createInvocation(
      arguments, {.Diags = clang::CompilerInstance::createDiagnostics(*files, options, &log, false), .VFS = files});
  log.appendTo(outcome);
  return log.getNumErrors() == 0 ? std::move(invocation) : nullptr;
}

/// A runtime defines a macro for each extension of its device, in every version of the language. Clang does so only for
/// those that it knows, and only from the version on that they came with.
void defineExtensions(clang::CompilerInvocation& invocation) {
  const clang::OpenCLOptions known;
  const auto isLeftToClang = [&](llvm::StringRef name) {
    if (!known.isKnown(name)) return false;
    // The optional features of 3.0 are all there in 2.0, and cannot be in 1.2. Those of extensions can.
    const bool belongsToExtension = name.contains("_ext_") || name.contains("_dot_") || name.contains("_clock_");
    return !name.starts_with("cl_") && !belongsToExtension;
  };
  std::vector<std::string> names;
  for (const llvm::StringRef entry : invocation.getTargetOpts().OpenCLExtensionsAsWritten) {
    const std::string name = entry.ltrim("+-").str();
    if (entry == "-all") names.clear();
    std::erase(names, name);
    if (!entry.starts_with("-") && name != "all" && !isLeftToClang(name)) names.push_back(name);
  }
  // First, so that -U still has a say.
  auto& macros = invocation.getPreprocessorOpts().Macros;
  for (const std::string& name : names) macros.emplace(macros.begin(), name, /*isUndef=*/false);
}

/// Clang would look for its header in the current folder first.
void pinBuiltInHeaders(std::vector<std::string>& includes) {
  const auto header =
      std::ranges::find_if(includes, [](auto& name) { return name == kBaseHeader || name == kFullHeader; });
  if (header == includes.end()) return;
  *header = builtInPath(*header);
  includes.insert(header + 1, builtInPath(kAmendmentsHeader));
}

/// The source may be compiled twice, and a stream can be read only once.
bool bufferStream(clang::FrontendInputFile& input, Outcome& outcome) {
  if (input.getFile() != "-" && llvm::sys::fs::is_regular_file(input.getFile())) return true;
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(input.getFile());
  if (!buffer) {
    outcome.log += (input.getFile() + ": error: cannot read the file: " + buffer.getError().message() + "\n").str();
    return false;
  }
  input = clang::FrontendInputFile((*buffer)->getMemBufferRef(), input.getKind());
  llvm::BuryPointer(std::move(*buffer));
  return true;
}

/// Writes a rule for make, without the headers that are no files.
template <class... Flags>
struct DependenciesWith : clang::DependencyFileGenerator {
  using DependencyFileGenerator::DependencyFileGenerator;
  void maybeAddDependency(llvm::StringRef path, Flags... flags) override {
    if (!path.starts_with(kResourceFolder)) DependencyFileGenerator::maybeAddDependency(path, flags...);
  }
};
using Dependencies = versioned::WithDependencyFlags<DependenciesWith>;

struct FilesRead : clang::DependencyCollector {
  bool needSystemDependencies() override { return true; }
};

void repair(llvm::Module& module, const Request& request) {
  repairInvalidIr(module);
  hideOwnLibraryFunctions(module);
  if (llvm::is_contained(request.arguments, kClearsLocals)) clearLocalVariables(module);
}

struct Step : llvm::PassInfoMixin<Step> {
  std::function<void(llvm::Module&)> change;

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& /*analyses*/) const {
    change(module);
    return llvm::PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

/// For the levels that are LLVM's.
void extendPipeline(llvm::PassBuilder& builder, const Request& request) {
  const auto addPruning = [&](llvm::ModulePassManager& passes, llvm::OptimizationLevel level, auto... /*phase*/) {
    if (request.goal != Goal::Program || level == llvm::OptimizationLevel::O0) return;
    passes.addPass(Step{{}, prune});
  };
  builder.registerPipelineStartEPCallback([&](llvm::ModulePassManager& passes, llvm::OptimizationLevel /*level*/) {
    passes.addPass(Step{{}, [&](llvm::Module& module) { repair(module, request); }});
  });
  builder.registerPipelineStartEPCallback(addPruning);
  builder.registerOptimizerEarlyEPCallback(addPruning);  // Inlining has left more behind.
}

/// Leaves the outcome alone if the source needs more declarations than it was `given`, and returns which.
Declarations attempt(const clang::CompilerInvocation& invocation, Declarations given, const Request& request,
                     const Files& files, Outcome& outcome) {
  Log log(invocation.getDiagnosticOpts(), Code::InvalidSource);
  auto context = std::make_unique<llvm::LLVMContext>();
  auto compiler = std::make_unique<clang::CompilerInstance>(std::make_shared<clang::CompilerInvocation>(invocation));
  compiler->setVirtualFileSystem(files);
  compiler->createDiagnostics(&log, /*ShouldOwnClient=*/false);
  compiler->setVerboseOutputStream(log.stream());
  if (clang::DependencyOutputOptions& rules = compiler->getDependencyOutputOpts(); !rules.OutputFile.empty()) {
    compiler->addDependencyCollector(std::make_shared<Dependencies>(rules));
    rules.OutputFile.clear();
  }
  const auto filesRead = std::make_shared<FilesRead>();
  if (request.ownsProcess) compiler->addDependencyCollector(filesRead);

  // With the vendors' declarations, only the full header can tell whether an error about one of them is right.
  const auto isInVain = [&] { return given != Declarations::FullHeader && log.needed() != Declarations::Table; };
  auto action = std::make_unique<Action>(*context, request.goal == Goal::Program, isInVain);
  const bool succeeded = compiler->ExecuteAction(*action);
  outcome.isRepeatable &= !action->hasReadTime();
  if (isInVain()) return given == Declarations::Table ? log.needed() : Declarations::FullHeader;
  log.appendTo(outcome);
  std::unique_ptr<llvm::Module> module = action->finish();
  outcome.filesRead = filesRead->getDependencies();
  if (request.ownsProcess) {
    llvm::BuryPointer(std::move(action));
    llvm::BuryPointer(std::move(compiler));
  }
  action.reset();
  compiler.reset();
  if (succeeded && module != nullptr) outcome.module = {std::move(context), std::move(module)};
  return given;
}

void compileWithEnoughDeclarations(clang::CompilerInvocation& invocation, const Request& request, const Files& files,
                                   Outcome& outcome) {
  std::vector<std::string>& includes = invocation.getPreprocessorOpts().Includes;
  const std::size_t base = std::ranges::find(includes, builtInPath(kBaseHeader)) - includes.begin();
  Declarations given = base != includes.size() ? Declarations::Table : Declarations::FullHeader;
  for (Declarations needed = given; (needed = attempt(invocation, given, request, files, outcome)) != given;) {
    const auto next = includes.begin() + static_cast<std::ptrdiff_t>(base) + 1;
    if (given == Declarations::TableAndVendors) includes.erase(next);
    if (needed == Declarations::TableAndVendors) {
      includes.insert(next, builtInPath(kVendorHeader));
    } else {
      includes[base] = builtInPath(kFullHeader);
      invocation.getLangOpts().DeclareOpenCLBuiltins = 0;
    }
    given = needed;
  }
}

Outcome compileHere(const Request& request) {
  Outcome outcome;
  const Files files = filesFor(request, outcome);
  const std::unique_ptr<clang::CompilerInvocation> invocation = invocationFor(request, files, outcome);
  if (invocation == nullptr) return outcome;
  if (request.ownsProcess && !bufferStream(invocation->getFrontendOpts().Inputs.front(), outcome)) return outcome;
  defineExtensions(*invocation);
  pinBuiltInHeaders(invocation->getPreprocessorOpts().Includes);
  invocation->getFrontendOpts().DisableFree = invocation->getCodeGenOpts().DisableFree = request.ownsProcess;
  invocation->getFrontendOpts().ProgramAction = clang::frontend::EmitLLVMOnly;
  // Or <stdint.h> would go on to the host's. Unlike -ffreestanding, this leaves the optimiser alone.
  invocation->getLangOpts().Freestanding = 1;
  invocation->getPreprocessorOpts().DisablePragmaDebugCrash = true;
  invocation->getCodeGenOpts().ClearASTBeforeBackend = !request.ownsProcess;
  clang::DiagnosticOptions& reporting = invocation->getDiagnosticOpts();
  versioned::setColours(reporting,
                        request.ownsProcess && versioned::showsColours(reporting, llvm::errs().has_colors()));
  clang::CodeGenOptions& generation = invocation->getCodeGenOpts();
  const bool isQuick = asksForQuickLevel(request) && generation.OptimizationLevel != 0 && !generation.DisableLLVMPasses;
  if (isQuick) generation.DisableLLVMPasses = 1;
  generation.PassBuilderCallbacks.emplace_back([&](llvm::PassBuilder& builder) { extendPipeline(builder, request); });

  compileWithEnoughDeclarations(*invocation, request, files, outcome);
  if (!outcome.module || !isQuick) return outcome;
  outcome.module->getContext().setDiagnosticHandler(input::silence());
  repair(*outcome.module, request);
  if (request.goal == Goal::Precompiled) {
    markAsPrecompiled(*outcome.module);
  } else {
    optimise(*outcome.module, request.goal == Goal::Program);
  }
  return outcome;
}

}  // namespace

std::string bitcodeOf(const llvm::Module& module) {
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  return bitcode;
}

Outcome compile(const Request& request) {
  Outcome outcome;
  runWithRoomForNesting([&] { outcome = compileHere(request); });
  return outcome;
}

}  // namespace ocl2spv::frontend
