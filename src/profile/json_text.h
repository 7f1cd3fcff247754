// What the versioned JSON files, device profiles and reflection reports, share when they are written.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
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
  return text + "\n";
}

}  // namespace ocl2spv::profile
