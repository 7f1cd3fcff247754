// What the versioned JSON files, device profiles and reflection reports, share when they are written.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::profile {

/// Names come from devices and from bitcode, and need not be UTF-8.
inline llvm::json::Value jsonText(std::string_view text) {
  return llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
}

inline llvm::json::Array jsonTexts(const std::vector<std::string>& texts) {
  llvm::json::Array array;
  for (const std::string& text : texts) array.push_back(jsonText(text));
  return array;
}

/// An object that opens with its format and version, and goes on with what `writeFields` adds.
inline std::string jsonDocument(llvm::StringRef format, int version,
                                llvm::function_ref<void(llvm::json::OStream&)> writeFields) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream json(stream, 2);
  json.object([&] {
    json.attribute("format", format);
    json.attribute("version", version);
    writeFields(json);
  });
  // JSON may hold DEL and the controls after it as they are, but a terminal obeys them.
  std::string visible;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    const bool isSecondByte = visible.ends_with('\xC2') && code < 0xA0;
    if (isSecondByte) visible.pop_back();
    visible +=
        isSecondByte || code == 0x7F ? "\\u00" + llvm::utohexstr(code, /*LowerCase=*/true) : std::string(1, byte);
  }
  return visible + "\n";
}

}  // namespace ocl2spv::profile
