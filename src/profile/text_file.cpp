#include "profile/text_file.h"

#include <llvm/Support/Error.h>

#include <cstddef>
#include <string_view>
#include <utility>

#include "support/refusal.h"
#include "support/text.h"

namespace ocl2spv::profile {
namespace {

constexpr std::size_t kMostBytes = std::size_t{1} << 20;
constexpr int kMostNesting = 32;

[[noreturn]] void refuseFile(const std::string& subject, const std::string& reason) {
  throw Refusal(Code::InvalidOption, subject + " " + reason);
}

/// LLVM's parser recurses once for each level.
void checkNesting(std::string_view text, const std::string& subject) {
  int depth = 0;
  bool isInString = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char character = text[i];
    if (character == '"') isInString = !isInString;
    if (isInString) {
      if (character == '\\') ++i;
    } else if (character == '[' || character == '{') {
      if (++depth > kMostNesting) refuseFile(subject, "nests deeper than " + std::to_string(kMostNesting) + " levels");
    } else if (character == ']' || character == '}') {
      --depth;
    }
  }
}

}  // namespace

std::string decodeText(llvm::StringRef bytes, const std::string& subject) {
  if (bytes.size() > kMostBytes) refuseFile(subject, "is larger than 1 MiB");
  std::string text = decodedText(bytes);
  if (llvm::StringRef(text).trim().empty()) refuseFile(subject, "is empty");
  return text;
}

llvm::json::Object parseObject(llvm::StringRef bytes, const std::string& subject) {
  const std::string text = decodeText(bytes, subject);
  checkNesting(text, subject);
  auto value = llvm::json::parse(text);
  if (!value) refuseFile(subject, "is not JSON: " + llvm::toString(value.takeError()));
  if (value->getAsObject() == nullptr) refuseFile(subject, "is not a JSON object");
  return std::move(*value->getAsObject());
}

}  // namespace ocl2spv::profile
