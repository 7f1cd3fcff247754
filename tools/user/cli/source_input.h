#pragma once

#include <span>
#include <string>
#include <vector>

#include "command.h"
#include "dialect/compilation.h"

namespace ocl2spv::cli {

bool isSource(const Command& command, const std::string& path);
bool hasSource(const Command& command, std::span<const std::string> paths);

/// What src/frontend offers. Only the program ocl2spv-clang has it, so that no run on bitcode pays to load Clang.
struct FrontEnd {
  dialect::Outcome (*compile)(const dialect::Request&);
  void (*optimiseLinked)(llvm::Module&, bool isLibrary);
  std::string (*bitcodeOf)(const llvm::Module&);
};

/// Becomes ocl2spv-clang if it is there and the command line may name a source. It reads no file to tell, since that
/// may be a pipe.
void handOverIfSource(char** argv);

class SourceCompiler {
 public:
  /// Without a front end, each source is an error.
  SourceCompiler(const Command& command, const Job& job, const FrontEnd* frontEnd)
      : command_(command), job_(job), frontEnd_(frontEnd) {}

  // These throw Failure.
  /// A job's only input.
  OwnedModule compile(const std::string& path);
  /// One of several, as bitcode.
  std::string precompile(const std::string& path);
  [[nodiscard]] std::string bitcodeOf(const llvm::Module& module) const;
  /// What they were linked into.
  void optimise(llvm::Module& module) const;

  /// Writes a make rule for each input of the job, if the command asks for them.
  void writeDependencies() const;

  [[nodiscard]] bool wantsDependencies() const;
  [[nodiscard]] std::string dependencyFile() const;
  /// Those that the sources compiled so far have included.
  [[nodiscard]] std::span<const std::string> headers() const { return headers_; }

 private:
  OwnedModule run(const std::string& path, dialect::Goal goal);
  [[nodiscard]] std::string moduleName() const;
  [[nodiscard]] std::string dependencyTargets() const;
  [[nodiscard]] std::vector<std::string> argumentsFor(const std::string& path) const;

  const Command& command_;
  const Job& job_;
  const FrontEnd* frontEnd_;
  std::string dependencies_;
  std::vector<std::string> headers_;
};

}  // namespace ocl2spv::cli
