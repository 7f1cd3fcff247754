#include "source_input.h"

#include <llvm/ADT/StringRef.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "clspv_command_line.h"
#include "common/text.h"
#include "cts_command_line.h"
#include "dialect/clang_defaults.h"
#include "input_file.h"
#include "last_words.h"
#include "messages.h"
#include "output_file.h"
#include "paths.h"
#include "process/descriptor.h"

namespace ocl2spv::cli {
namespace {

Language languageOf(const Command& command, const std::string& path) {
  if (command.source.language != Language::ByExtension) return command.source.language;
  if (llvm::StringRef(extension(path)).equals_insensitive(".cl")) return Language::OpenClC;
  return llvm::StringRef(extension(path)).equals_insensitive(".clcpp") ? Language::CxxForOpenCl : Language::Ir;
}

std::string frontEndProgram() {
  return std::string(directoryPart(linkTarget("/proc/self/exe").value_or(""))) + "ocl2spv-clang";
}

bool mayNameSource(llvm::StringRef word) {
  return word.starts_with("@") ||
         (word.starts_with("-") && (word.ltrim('-').starts_with("x") || word.ltrim('-').starts_with("language"))) ||
         word.ends_with_insensitive(".cl") || word.ends_with_insensitive(".clcpp");
}

}  // namespace

void handOverIfSource(char** argv) {
  bool mayHaveSource = isCtsCompiler(fileName(argv[0])) || isClspv(fileName(argv[0]));
  for (char** word = argv + 1; *word != nullptr; ++word) mayHaveSource |= mayNameSource(*word);
  if (!mayHaveSource) return;
  // With room on its main stack, Clang needs no second thread, which would make each allocation slower.
  constexpr rlim_t kStack = dialect::kStackForNesting + (1 << 20);
  rlimit before{};
  getrlimit(RLIMIT_STACK, &before);
  const rlimit stack{std::min(kStack, before.rlim_max), before.rlim_max};
  setrlimit(RLIMIT_STACK, &stack);
  execv(frontEndProgram().c_str(), argv);
  setrlimit(RLIMIT_STACK, &before);
}

bool isSource(const Command& command, const std::string& path) { return languageOf(command, path) != Language::Ir; }

bool hasSource(const Command& command, std::span<const std::string> paths) {
  return std::ranges::any_of(paths, [&](const std::string& path) { return isSource(command, path); });
}

std::string SourceCompiler::moduleName() const {
  return job_.output.empty() || job_.output == "-" ? withExtension(job_.inputs.front(), ".spv") : job_.output;
}

std::string SourceCompiler::dependencyTargets() const {
  const std::string& named = command_.source.dependencyTargets;
  return named.empty() ? quotedForMake(moduleName()) : named;
}

bool SourceCompiler::wantsDependencies() const {
  return command_.source.writesDependencies || command_.source.dependencyFile;
}

std::string SourceCompiler::dependencyFile() const {
  return command_.source.dependencyFile.value_or(withExtension(moduleName(), ".d"));
}

std::vector<std::string> SourceCompiler::argumentsFor(const std::string& path) const {
  const SourceOptions& source = command_.source;
  std::vector<std::string> arguments;
  if (wantsDependencies() && !source.writesDependencies) arguments.emplace_back("-MMD");
  if (wantsDependencies()) arguments.insert(arguments.end(), {"-MT", dependencyTargets()});
  const bool isCxx = languageOf(command_, path) == Language::CxxForOpenCl;
  std::ranges::move(dialect::clangArguments(command_.options, isCxx, source.clangArguments),
                    std::back_inserter(arguments));
  arguments.push_back(path.size() > 1 && path.front() == '-' ? "./" + path : path);
  return arguments;
}

OwnedModule SourceCompiler::run(const std::string& path, dialect::Goal goal) {
  if (path != "-" && access(path.c_str(), R_OK) != 0) throw systemFailure(path, "cannot open the file");
  if (frontEnd_ == nullptr)
    throw failure(Code::InputOutput, inputName(path), "OpenCL source needs the program " + frontEndProgram());
  dialect::Request request{.arguments = argumentsFor(path), .goal = goal, .ownsProcess = true};
  const process::Descriptor rules = wantsDependencies() ? process::Descriptor::inMemory() : process::Descriptor();
  if (wantsDependencies()) {
    if (!rules.isOpen()) throw systemFailure(inputName(path), "cannot hold Clang's output");
    request.arguments.insert(request.arguments.end(), {"-MF", "/proc/self/fd/" + std::to_string(rules.number())});
  }

  prepareLastWords(Fate::Crash,
                   {.code = Code::Internal, .message = "Clang failed on this source", .input = inputName(path)});
  dialect::Outcome outcome = frontEnd_->compile(request);
  resetLastWords(inputNames(job_.inputs));
  process::writeAll(STDERR_FILENO, outcome.log);
  if (!outcome.module) throw Failure{};
  if (wantsDependencies()) dependencies_ += InputFile::read(rules.number(), path).bytes();
  std::ranges::remove_copy(outcome.filesRead, std::back_inserter(headers_), path);
  outcome.module->setModuleIdentifier(inputName(path));
  return std::move(outcome.module);
}

OwnedModule SourceCompiler::compile(const std::string& path) {
  return run(path, command_.options.library ? dialect::Goal::Library : dialect::Goal::Program);
}

std::string SourceCompiler::precompile(const std::string& path) {
  const OwnedModule module = run(path, dialect::Goal::Precompiled);
  return frontEnd_->bitcodeOf(*module);
}

std::string SourceCompiler::bitcodeOf(const llvm::Module& module) const {
  if (frontEnd_ == nullptr)
    throw failure(Code::InputOutput, inputNames(job_.inputs), "writing bitcode needs the program " + frontEndProgram());
  return frontEnd_->bitcodeOf(module);
}

void SourceCompiler::optimise(llvm::Module& module) const {
  if (frontEnd_ != nullptr) frontEnd_->optimiseLinked(module, command_.options.library);
}

void SourceCompiler::writeDependencies() const {
  if (!wantsDependencies()) return;
  std::string rules = dependencies_;
  for (const std::string& input : job_.inputs) {
    if (input != "-" && !isSource(command_, input)) rules += dependencyTargets() + ": " + quotedForMake(input) + "\n";
  }
  writeOutput(dependencyFile(), rules, Content::Text);
}

}  // namespace ocl2spv::cli
