#include "engine/settings.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <optional>

#include "engine/escape.h"

namespace ocl2spv::conformance {
namespace {

Words splitWords(Value line) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(line, saver, words);
  return {words.begin(), words.end()};
}

void addEnvironments(Settings& settings, Value list) {
  for (const llvm::StringRef name : llvm::split(list, ',')) {
    const std::optional<Environment> environment = parseEnvironment(name);
    if (!environment)
      throw BadValue{"any, opencl1.2, opencl2.0, opencl2.1, opencl2.2, opencl3.0, opencl3.1, vulkan1.2 or vulkan1.3"};
    if (!llvm::is_contained(settings.environments, *environment)) settings.environments.push_back(*environment);
  }
}

void addPeer(Settings& settings, Value command) {
  if (command.find("{in}") == Value::npos || command.find("{out}") == Value::npos) {
    throw BadValue{"a command with {in} and {out} in it"};
  }
  settings.peers.push_back(splitWords(command));
}

void setShard(Settings& settings, llvm::StringRef text) {
  const auto [shard, shards] = text.split('/');
  if (shard.getAsInteger(10, settings.shard) || shards.getAsInteger(10, settings.shards) || settings.shard == 0 ||
      settings.shard > settings.shards) {
    throw BadValue{"I/N with I from 1 to N"};
  }
}

}  // namespace

Usage sweepUsage(std::string_view synopsis, Settings& settings, const OptionTable& more) {
  OptionTable options = {
      {"--target-env ENV,...", "Environments to translate and validate for (default: any)",
       [&](Value list) { addEnvironments(settings, list); }},
      {"--flags 'WORDS'", "More options for ocl2spv, such as --library",
       [&](Value line) { llvm::append_range(settings.flags, splitWords(line)); }},
      {"--source-flags 'WORDS'", "Options for .cl and .clcpp files only, such as -cl-std=CL2.0 -Iinclude",
       [&](Value line) { llvm::append_range(settings.sourceFlags, splitWords(line)); }},
      {"--compare 'COMMAND'", "Run another translator too, as in 'llvm-spirv {in} -o {out}'",
       [&](Value command) { addPeer(settings, command); }},
      {"--expect FILE", "A list of expected failures",
       [&](Value path) { settings.expectations.add(readFile(settings.expectationFiles.emplace_back(path))); }},
      {"--shard I/N", "Run only the I-th of N parts", [&](Value text) { setShard(settings, text); }},
      {"--jobs N", "Cases at a time (default: one a core)", storeNumber(settings.jobs)},
      {"--timeout SECONDS", "For one translation or validation (default: 60)", storeNumber(settings.timeLimit, 0.001)},
      {"--json FILE", "Write all results as JSON", store(settings.jsonFile)},
      {"--junit FILE", "Write them as JUnit XML", store(settings.junitFile)},
      {"--html FILE", "Write them as one web page", store(settings.htmlFile)},
      {"--ocl2spv PROGRAM", "The ocl2spv to test (default: the one beside this program)", store(settings.ocl2spv)},
      {"--no-progress", "Do not show progress", set(settings.showsProgress, false)},
  };
  llvm::append_range(options, more);
  return {synopsis, options, visibleLines};
}

}  // namespace ocl2spv::conformance
