#pragma once

#include <span>
#include <string>
#include <vector>

#include "command.h"
#include "input_file.h"

namespace ocl2spv::cli {

bool isSource(const Command& command, const std::string& path);
bool hasSource(const Command& command, std::span<const std::string> paths);

/// Turns a job's source files into bitcode. Clang lives in the program ocl2spv-clang, so no other run pays to load it.
class SourceCompiler {
 public:
  SourceCompiler(const Command& command, const Job& job) : command_(command), job_(job) {}

  /// Throws Failure.
  InputFile compile(const std::string& path);
  /// Writes a make rule for each input of the job, if the command asks for them.
  void writeDependencies() const;

  [[nodiscard]] bool wantsDependencies() const;
  [[nodiscard]] std::string dependencyFile() const;
  /// Those that the sources compiled so far have included.
  [[nodiscard]] std::span<const std::string> headers() const { return headers_; }

 private:
  [[nodiscard]] std::string moduleName() const;
  [[nodiscard]] std::string dependencyTargets() const;
  [[nodiscard]] std::vector<std::string> argumentsFor(const std::string& path) const;

  const Command& command_;
  const Job& job_;
  std::string dependencies_;
  std::vector<std::string> headers_;
};

}  // namespace ocl2spv::cli
