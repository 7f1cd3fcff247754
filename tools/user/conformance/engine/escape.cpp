#include "engine/escape.h"
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace ocl2spv::conformance {
namespace {

std::string hexEscape(char byte) { return "\\x" + llvm::toHex(llvm::StringRef(&byte, 1), /*LowerCase=*/true); }

std::string shellWord(const std::string& word) {
  const auto isPlain = [](char letter) {
    return llvm::isAlnum(letter) || llvm::StringRef("+,-./:=_").contains(letter);
  };
  if (!word.empty() && llvm::all_of(word, isPlain)) return word;
  // Only the form $'...' can spell a byte that is not printable.
  const bool isSpelled = visibleLines(word) != word || word.find_first_of("\n\t") != std::string::npos;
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

std::string markup(std::string_view text) {
  std::string result;
  llvm::raw_string_ostream stream(result);
  llvm::printHTMLEscaped(visibleLines(text), stream);
  return result;
}

std::string shellLine(std::span<const std::string> words) { return llvm::join(llvm::map_range(words, shellWord), " "); }

}  // namespace ocl2spv::conformance
