#include "support/text.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <cstddef>

namespace ocl2spv {
namespace {

/// The bytes in the first character, or 0 if it is not one to show.
std::size_t visibleLength(llvm::StringRef text, llvm::StringRef allowed) {
  if (llvm::isASCII(text.front())) return llvm::isPrint(text.front()) || allowed.contains(text.front()) ? 1 : 0;
  const bool isControl = text.starts_with("\xC2") && text.size() > 1 && text.bytes_begin()[1] < 0xA0;
  if (isControl || text.starts_with("\xEF\xBF\xBE") || text.starts_with("\xEF\xBF\xBF")) return 0;
  return llvm::getUTF8SequenceSize(text.bytes_begin(), text.bytes_end());
}

std::string spelledOut(llvm::StringRef text, llvm::StringRef allowed) {
  std::string result;
  while (!text.empty()) {
    if (const std::size_t length = visibleLength(text, allowed)) {
      result += text.take_front(length);
      text = text.drop_front(length);
    } else {
      result += "\\x" + llvm::toHex(text.take_front(), /*LowerCase=*/true);
      text = text.drop_front();
    }
  }
  return result;
}

}  // namespace

std::string decodedText(std::string_view bytes) {
  std::string text(bytes);  // The copy is aligned for 16-bit reads.
  const llvm::ArrayRef<char> copy(text.data(), text.size());
  if (std::string narrow;
      llvm::hasUTF16ByteOrderMark(copy) && copy.size() % 2 == 0 && llvm::convertUTF16ToUTF8String(copy, narrow))
    return narrow;
  return text.erase(0, text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string visibleLine(std::string_view text) { return spelledOut(text, ""); }
std::string visibleLines(std::string_view text) { return spelledOut(text, "\n\t"); }

}  // namespace ocl2spv
