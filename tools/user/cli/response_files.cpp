#include "response_files.h"

#include <cctype>
#include <optional>
#include <string_view>
#include <utility>

#include "command.h"
#include "common/text.h"
#include "input_file.h"
#include "messages.h"

namespace ocl2spv::cli {
namespace {

constexpr unsigned kDeepestNesting = 16;

/// Splits as a shell would, without expanding anything: at white space, minding quotes and backslashes.
std::vector<std::string> splitWords(std::string_view text, const std::string& path) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  if (text.find('\0') != std::string_view::npos) throw UsageError("response file " + inQuotes(path) + " is not text");

  std::vector<std::string> words;
  bool inWord = false;
  std::optional<char> quote;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (!quote && std::isspace(static_cast<unsigned char>(character)) != 0) {
      inWord = false;
      continue;
    }
    if (!std::exchange(inWord, true)) words.emplace_back();
    if (character == quote) {
      quote.reset();
    } else if (!quote && (character == '"' || character == '\'')) {
      quote = character;
    } else if (character == '\\' && quote != '\'' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else {
      words.back() += character;
    }
  }
  if (quote) throw UsageError("response file " + inQuotes(path) + " ends inside quotes");
  return words;
}

class Expander {
 public:
  explicit Expander(std::vector<std::string>& read) : read_(read) {}

  void add(std::string argument, unsigned depth) {
    optionsEnded_ |= argument == "--";
    if (optionsEnded_ || !argument.starts_with('@')) {
      arguments_.push_back(std::move(argument));
      return;
    }
    const std::string path = argument.substr(1);
    if (depth == kDeepestNesting) throw UsageError("response files nest too deeply at " + inQuotes(path));
    read_.push_back(path);
    for (std::string& word : readWords(path)) add(std::move(word), depth + 1);
  }

  std::vector<std::string> take() { return std::move(arguments_); }

 private:
  static std::vector<std::string> readWords(const std::string& path) {
    try {
      return splitWords(InputFile::open(path).bytes(), path);
    } catch (const Failure& failure) {
      throw UsageError("response file " + inQuotes(path) + ": " + failure.diagnostics.front().message);
    }
  }

  std::vector<std::string>& read_;
  std::vector<std::string> arguments_;
  bool optionsEnded_ = false;
};

}  // namespace

std::vector<std::string> expandResponseFiles(std::span<const std::string> arguments, std::vector<std::string>& read) {
  Expander expander(read);
  for (const std::string& argument : arguments) expander.add(argument, 0);
  return expander.take();
}

}  // namespace ocl2spv::cli
