#include "engine/settings.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <optional>

namespace ocl2spv::conformance {
namespace {

Words splitWords(const std::string& line) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(line, saver, words);
  return {words.begin(), words.end()};
}

void addEnvironments(Settings& settings, const std::string& list) {
  for (const llvm::StringRef name : llvm::split(list, ',')) {
    const std::optional<Environment> environment = parseEnvironment(name);
    if (!environment) throw UsageError("any, opencl1.2, opencl2.0, opencl2.1, opencl2.2, opencl3.0 or opencl3.1");
    if (!llvm::is_contained(settings.environments, *environment)) settings.environments.push_back(*environment);
  }
}

void addPeer(Settings& settings, const std::string& command) {
  if (command.find("{in}") == std::string::npos || command.find("{out}") == std::string::npos) {
    throw UsageError("a command with {in} and {out} in it");
  }
  settings.peers.push_back(splitWords(command));
}

void setShard(Settings& settings, llvm::StringRef text) {
  const auto [shard, shards] = text.split('/');
  if (shard.getAsInteger(10, settings.shard) || shards.getAsInteger(10, settings.shards) || settings.shard == 0 ||
      settings.shard > settings.shards) {
    throw UsageError("I/N with I from 1 to N");
  }
}

}  // namespace

std::vector<Flag> sweepFlags(Settings& settings) {
  using Value = const std::string&;
  return {
      {"target-env", "ENV,...", "Environments to translate and validate for (default: any)",
       [&](Value list) { addEnvironments(settings, list); }},
      {"flags", "'WORDS'", "More options for ocl2spv, such as --library",
       [&](Value line) { llvm::append_range(settings.flags, splitWords(line)); }},
      {"source-flags", "'WORDS'", "Options for .cl and .clcpp files only, such as -cl-std=CL2.0 -Iinclude",
       [&](Value line) { llvm::append_range(settings.sourceFlags, splitWords(line)); }},
      {"compare", "'COMMAND'", "Run another translator too, as in 'llvm-spirv {in} -o {out}'",
       [&](Value command) { addPeer(settings, command); }},
      {"expect", "FILE", "A list of expected failures", [&](Value path) { settings.expectations.load(path); }},
      {"shard", "I/N", "Run only the I-th of N parts", [&](Value text) { setShard(settings, text); }},
      {"jobs", "N", "Cases at a time (default: one a core)",
       [&](Value number) { settings.jobs = parseNumber<unsigned>(number); }},
      {"timeout", "SECONDS", "For one translation or validation (default: 60)",
       [&](Value number) { settings.timeLimit = parseNumber<double>(number, 0.001); }},
      {"json", "FILE", "Write all results as JSON", [&](Value path) { settings.jsonFile = path; }},
      {"junit", "FILE", "Write them as JUnit XML", [&](Value path) { settings.junitFile = path; }},
      {"html", "FILE", "Write them as one web page", [&](Value path) { settings.htmlFile = path; }},
      {"ocl2spv", "PROGRAM", "The ocl2spv to test (default: the one beside this program)",
       [&](Value path) { settings.ocl2spv = path; }},
      {"no-progress", "", "Do not show progress", [&](Value) { settings.showsProgress = false; }},
  };
}

}  // namespace ocl2spv::conformance
