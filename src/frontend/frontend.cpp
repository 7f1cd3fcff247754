#include "frontend/frontend.h"

#include <clang/Basic/OpenCLOptions.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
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
#include "frontend/pruning.h"
#include "frontend/repairs.h"

namespace ocl2spv::frontend {
namespace {

using Files = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

constexpr std::string_view kBaseHeader = "opencl-c-base.h";
/// Clang does not know it.
constexpr std::string_view kClearsLocals = "-cl-zero-init-local-mem-vars";

/// Null after an error in the arguments.
std::unique_ptr<clang::CompilerInvocation> invocationFor(const Request& request, const Files& files, Outcome& outcome) {
  const std::string hiding = "-ffile-prefix-map=" + std::string(kMemoryFolder) + "=";
  std::vector<const char*> arguments = {"clang", "--no-default-config", "-resource-dir", kResourceFolder.data(),
                                        hiding.c_str()};
  for (const std::string& argument : request.arguments) {
    if (argument != kClearsLocals) arguments.push_back(argument.c_str());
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
      std::ranges::find_if(includes, [](auto& name) { return name == kBaseHeader || name == "opencl-c.h"; });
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
struct Dependencies : clang::DependencyFileGenerator {
  using DependencyFileGenerator::DependencyFileGenerator;
  void maybeAddDependency(llvm::StringRef path, bool fromModule, bool isSystem, bool isModule,
                          bool isMissing) override {
    if (!path.starts_with(kResourceFolder))
      DependencyFileGenerator::maybeAddDependency(path, fromModule, isSystem, isModule, isMissing);
  }
};

struct FilesRead : clang::DependencyCollector {
  bool needSystemDependencies() override { return true; }
};

std::string bitcodeOf(const llvm::Module& module) {
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  return bitcode;
}

/// Returns false, and leaves the outcome alone, if only the full header can tell whether the source is right.
bool attempt(const clang::CompilerInvocation& invocation, const Files& files, Outcome& outcome) {
  Log log(invocation.getDiagnosticOpts(), Code::InvalidSource);
  auto compiler = std::make_unique<clang::CompilerInstance>(std::make_shared<clang::CompilerInvocation>(invocation));
  compiler->setVirtualFileSystem(files);
  compiler->createDiagnostics(&log, /*ShouldOwnClient=*/false);
  compiler->setVerboseOutputStream(log.stream());
  if (clang::DependencyOutputOptions& rules = compiler->getDependencyOutputOpts(); !rules.OutputFile.empty()) {
    compiler->addDependencyCollector(std::make_shared<Dependencies>(rules));
    rules.OutputFile.clear();
  }
  const bool ownsProcess = invocation.getFrontendOpts().DisableFree;
  const auto filesRead = std::make_shared<FilesRead>();
  if (ownsProcess) compiler->addDependencyCollector(filesRead);

  const bool usesTable = llvm::is_contained(invocation.getPreprocessorOpts().Includes, builtInPath(kBaseHeader));
  const auto isInVain = [&] { return usesTable && log.missesFullHeader(); };
  auto action = std::make_unique<Action>(isInVain);
  const bool succeeded = compiler->ExecuteAction(*action);
  if (isInVain()) return false;
  log.appendTo(outcome);
  std::unique_ptr<llvm::Module> module = action->finish();
  if (succeeded && module != nullptr) outcome.bitcode = bitcodeOf(*module);
  outcome.filesRead = filesRead->getDependencies();
  if (ownsProcess) {
    llvm::BuryPointer(std::move(module));
    llvm::BuryPointer(std::move(action));
    llvm::BuryPointer(std::move(compiler));
  }
  return true;
}

Outcome compileHere(const Request& request) {
  Outcome outcome;
  const Files files = filesFor(request);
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
  if (!request.ownsProcess) invocation->getDiagnosticOpts().ShowColors = false;
  auto& passes = invocation->getCodeGenOpts().PassBuilderCallbacks;
  passes.emplace_back(repairInvalidIr);
  if (llvm::is_contained(request.arguments, kClearsLocals)) passes.emplace_back(clearLocalVariables);
  if (request.isWholeProgram) passes.emplace_back(prunePrograms);

  // Clang's table of builtins is several times faster than its header, but lacks most vendor extensions.
  if (attempt(*invocation, files, outcome)) return outcome;
  *std::ranges::find(invocation->getPreprocessorOpts().Includes, builtInPath(kBaseHeader)) = builtInPath("opencl-c.h");
  invocation->getLangOpts().DeclareOpenCLBuiltins = 0;
  attempt(*invocation, files, outcome);
  return outcome;
}

}  // namespace

Outcome compile(const Request& request) {
  Outcome outcome;
  runWithRoomForNesting([&] { outcome = compileHere(request); });
  return outcome;
}

}  // namespace ocl2spv::frontend
