#include "engine/escape.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/raw_ostream.h>

namespace ocl2spv::conformance {
namespace {

// The bytes in the first character, or 0 if it is not one to show. XML forbids U+FFFE and U+FFFF as well.
std::size_t printableLength(llvm::StringRef text) {
  if (llvm::isASCII(text.front())) return llvm::isPrint(text.front()) || text.front() == '\n' || text.front() == '\t';
  if (text.starts_with("\xEF\xBF\xBE") || text.starts_with("\xEF\xBF\xBF")) return 0;
  return llvm::getUTF8SequenceSize(text.bytes_begin(), text.bytes_end());
}

std::string hexEscape(char byte) { return "\\x" + llvm::toHex(llvm::StringRef(&byte, 1), /*LowerCase=*/true); }

std::string shellWord(const std::string& word) {
  const auto isPlain = [](char letter) {
    return llvm::isAlnum(letter) || llvm::StringRef("+,-./:=_").contains(letter);
  };
  if (!word.empty() && llvm::all_of(word, isPlain)) return word;
  // Only the form $'...' can spell a byte that is not printable.
  const bool isSpelled = printable(word) != word || word.find_first_of("\n\t") != std::string::npos;
  std::string quoted = isSpelled ? "$'" : "'";
  for (const char letter : word) {
    if (isSpelled && (!llvm::isPrint(letter) || letter == '\'' || letter == '\\')) {
      quoted += hexEscape(letter);
    } else if (letter == '\'') {
      quoted += "'\\''";
    } else {
      quoted += letter;
    }
  }
  return quoted + "'";
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = printableLength(text);
    result += length == 0 ? hexEscape(text.front()) : std::string(text.substr(0, length));
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return result;
}

std::string markup(std::string_view text) {
  std::string result;
  llvm::raw_string_ostream stream(result);
  llvm::printHTMLEscaped(printable(text), stream);
  return result;
}

std::string shellLine(std::span<const std::string> words) { return llvm::join(llvm::map_range(words, shellWord), " "); }

}  // namespace ocl2spv::conformance
