#include "source_input.h"

#include <llvm/ADT/StringRef.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <iterator>
#include <system_error>
#include <utility>

#include "common/text.h"
#include "dialect/clang_defaults.h"
#include "messages.h"
#include "output_file.h"
#include "paths.h"
#include "process/child.h"
#include "process/descriptor.h"

namespace ocl2spv::cli {
namespace {

Language languageOf(const Command& command, const std::string& path) {
  if (command.source.language != Language::ByExtension) return command.source.language;
  if (llvm::StringRef(extension(path)).equals_insensitive(".cl")) return Language::OpenClC;
  return llvm::StringRef(extension(path)).equals_insensitive(".clcpp") ? Language::CxxForOpenCl : Language::Ir;
}

std::string findFrontEnd(const std::string& source) {
  const std::string self = linkTarget("/proc/self/exe").value_or("");
  std::string program = std::string(directoryPart(self)) + "ocl2spv-clang";
  if (access(program.c_str(), X_OK) != 0) {
    throw systemFailure(inputName(source), "OpenCL source needs the program " + program);
  }
  return program;
}

struct FrontEndOutputs {
  process::Descriptor bitcode = process::Descriptor::inMemory();
  process::Descriptor rules = process::Descriptor::inMemory();
  process::Descriptor filesRead = process::Descriptor::inMemory();
};

/// Returns its status, or minus its signal.
int runFrontEnd(const Words& command, const FrontEndOutputs& outputs) try {
  const int rules = outputs.rules.number();
  const int filesRead = outputs.filesRead.number();
  process::Child child(command,
                       {.streams = {{STDOUT_FILENO, outputs.bitcode.number()}, {rules, rules}, {filesRead, filesRead}},
                        .environment = {"OCL2SPV_PARENT=" + std::to_string(getpid()),
                                        "OCL2SPV_FILES_READ=" + std::to_string(filesRead)}});
  if (const std::optional<process::Ending> ending = child.wait()) return ending->status;
  throw systemFailure(command.front(), "cannot wait for the program");
} catch (const std::system_error& error) {
  throw failure(Code::InputOutput, command.front(), "cannot start the program: " + error.code().message());
}

}  // namespace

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
  std::vector<std::string> arguments = {findFrontEnd(path)};
  if (!command_.options.library && job_.inputs.size() == 1) arguments.emplace_back("--whole-program");
  if (wantsDependencies() && !source.writesDependencies) arguments.emplace_back("-MMD");
  if (wantsDependencies()) arguments.insert(arguments.end(), {"-MT", dependencyTargets()});
  const bool isCxx = languageOf(command_, path) == Language::CxxForOpenCl;
  std::ranges::move(dialect::clangArguments(command_.options, isCxx, source.clangArguments),
                    std::back_inserter(arguments));
  arguments.push_back(path.size() > 1 && path.front() == '-' ? "./" + path : path);
  return arguments;
}

InputFile SourceCompiler::compile(const std::string& path) {
  if (path != "-" && access(path.c_str(), R_OK) != 0) throw systemFailure(path, "cannot open the file");
  const FrontEndOutputs outputs;
  const auto& [bitcode, rules, filesRead] = outputs;
  if (!bitcode.isOpen() || !rules.isOpen() || !filesRead.isOpen())
    throw systemFailure(inputName(path), "cannot hold Clang's output");
  std::vector<std::string> arguments = argumentsFor(path);
  if (wantsDependencies())
    arguments.insert(arguments.end(), {"-MF", "/proc/self/fd/" + std::to_string(rules.number())});

  const int status = runFrontEnd(arguments, outputs);
  if (status < 0) {
    throw failure(Code::Internal, inputName(path),
                  std::string("Clang failed on this source (") + strsignal(-status) + ")");
  }
  if (status != 0) throw Failure{};
  dependencies_ += InputFile::read(rules.number(), path).bytes();
  for (std::string& header : split(InputFile::read(filesRead.number(), path).bytes(), '\0')) {
    if (header != path) headers_.push_back(std::move(header));
  }
  return InputFile::read(bitcode.number(), path);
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
