#include "response_files.h"

#include <llvm/Support/CommandLine.h>

#include "common/options.h"
#include "input_file.h"
#include "messages.h"
#include "support/text.h"

namespace ocl2spv::cli {
namespace {

constexpr unsigned kDeepestNesting = 16;

Words wordsIn(const std::string& path) try {
  const std::string text = decodedText(InputFile::open(path).bytes());
  if (text.find('\0') != std::string::npos) throw UsageError("response file " + inQuotes(path) + " is not text");
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
} catch (const Failure& failure) {
  throw UsageError("response file " + inQuotes(path) + ": " + failure.diagnostics.front().message);
}

/// Returns false once the options have ended.
bool expand(std::span<const std::string> arguments, unsigned depth, Words& expanded, Words& read) {
  bool areOptions = true;
  for (const std::string& argument : arguments) {
    areOptions &= argument != "--";
    if (!areOptions || !argument.starts_with('@')) {
      expanded.push_back(argument);
      continue;
    }
    const std::string path = read.emplace_back(argument.substr(1));
    if (depth == kDeepestNesting) throw UsageError("response files nest too deeply at " + inQuotes(path));
    areOptions = expand(wordsIn(path), depth + 1, expanded, read);
  }
  return areOptions;
}

}  // namespace

Words expandResponseFiles(std::span<const std::string> arguments, Words& read) {
  Words expanded;
  expand(arguments, 0, expanded, read);
  return expanded;
}

}  // namespace ocl2spv::cli
