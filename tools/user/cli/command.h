#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/options.h"

namespace ocl2spv::cli {

enum class ExitStatus : std::uint8_t { Done = 0, Refused = 1, WrongUsage = 2 };

enum class Action : std::uint8_t {
  Translate,
  PrintHelp,
  PrintVersion,
  PrintCtsHelp,
  ListBuiltins,
  ListPasses,
  ListQuirks
};

enum class ReportFormat : std::uint8_t { Table, Json };

/// What one translation may use. Unset grows with the input; zero is no limit.
struct Limits {
  std::optional<double> seconds;
  std::optional<std::uint64_t> mebibytes;
};

enum class Language : std::uint8_t { ByExtension, Ir, OpenClC, CxxForOpenCl };

struct SourceOptions {
  Language language = Language::ByExtension;
  std::vector<std::string> clangArguments;
  std::optional<std::string> firstCompileOption;  ///< The first of them that would mean nothing for IR.
  bool writesDependencies = false;
  std::optional<std::string> dependencyFile;
  std::string dependencyTargets;  ///< As make reads them. Empty: the module's path.
};

/// Everything that the command line says.
struct Command {
  Action action = Action::Translate;
  bool actsAsLlvmSpirv = false;
  bool asksForLegacyDebugInfo = false;
  std::vector<std::string> inputs;
  std::vector<std::string> otherInputs;  ///< Profiles and response files, which no output may overwrite either.
  std::optional<std::string> output;
  std::optional<std::string> outputDirectory;
  std::optional<unsigned> parallelJobs;
  Options options;
  SourceOptions source;
  Limits limits;
  ReportFormat reportFormat = ReportFormat::Table;
  bool validates = false;
  bool writesAssembly = false;
  bool writesBitcode = false;     ///< For a later link, in place of a module.
  bool optimisesBitcode = false;  ///< The inputs were written for a later link, and are not optimised yet.
  bool reportsTime = false;
  std::vector<Diagnostic> warnings;

  void chooseAssembly() { writesAssembly = options.keepNames = true; }
};

class ProtectedFiles;

/// The inputs that become one module, and where it goes. "-" is a standard stream.
struct Job {
  std::vector<std::string> inputs;
  std::string output;  ///< Empty if only the report is wanted.
  std::string report;  ///< Where the reflection goes, if it is asked for.
  std::shared_ptr<const ProtectedFiles> protectedFiles;
};

}  // namespace ocl2spv::cli
