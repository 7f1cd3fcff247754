#include "engine/cause.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <ocl2spv/diagnostic.hpp>

#include <array>
#include <vector>

namespace ocl2spv::conformance {
namespace {

constexpr llvm::StringLiteral kErrorLabel = "error: ";
constexpr std::array<llvm::StringRef, 3> kPlaces = {"in kernel ", "in function ", "in variable "};

// What follows the label in each line that has one.
std::vector<llvm::StringRef> errorsIn(llvm::StringRef log) {
  std::vector<llvm::StringRef> errors;
  for (const llvm::StringRef line : llvm::split(log, '\n')) {
    if (line.contains(kErrorLabel)) errors.push_back(line.split(kErrorLabel).second.rtrim());
  }
  return errors;
}

bool lacksFeature(llvm::StringRef error) {
  return error.ends_with("[" + std::string(name(Code::TargetLacksFeature)) + "]");
}

bool isWordLetter(char letter) { return llvm::isAlnum(letter) || letter == '_'; }

// Removes "in function F: " or "kernel K calls G: " from a message of ocl2spv, and returns G.
llvm::StringRef takeSubject(llvm::StringRef& text) {
  const auto [subject, reason] = text.split(": ");
  const auto starts = [text](llvm::StringRef word) { return text.starts_with(word); };
  const bool isPlace = llvm::any_of(kPlaces, starts);
  const bool isCall = (starts("kernel ") || starts("function ")) && subject.contains(" calls ");
  if (reason.empty() || (!isPlace && !isCall)) return {};
  text = reason;
  return isCall ? subject.rsplit(" calls ").second : "";
}

// The length of the name or number at the start of `text` that differs from case to case, or 0.
std::size_t particularLength(llvm::StringRef text, llvm::StringRef before, llvm::StringRef inputPath,
                             llvm::StringRef callee) {
  if (!inputPath.empty() && text.starts_with(inputPath)) return inputPath.size();
  if (!before.empty() && (isWordLetter(before.back()) || before.back() == '.')) return 0;
  if (!callee.empty() && text.take_while(isWordLetter) == callee) return callee.size();
  if (text.starts_with("'") || text.starts_with("\"")) return text.find(text.front(), 1) + 1;  // 0 if never closed.
  if (text.starts_with("%")) return 1 + text.drop_front().take_while(isWordLetter).size();
  // A dot after digits makes them a version, which is part of the cause.
  const llvm::StringRef word = text.take_while([](char letter) { return isWordLetter(letter) || letter == '.'; });
  return llvm::isDigit(text.front()) && !word.rtrim('.').contains('.') ? word.rtrim('.').size() : 0;
}

}  // namespace

std::string causeOf(std::string_view log, std::string_view inputPath) {
  constexpr std::size_t kLongestCause = 300;
  const std::vector<llvm::StringRef> errors = errorsIn(log);
  llvm::StringRef text = errors.empty() ? llvm::StringRef(log).ltrim().split('\n').first.rtrim() : errors.front();
  if (lacksFeature(text) && text.contains("needs ")) text = text.substr(text.find("needs ")).rsplit(" [").first;
  const llvm::StringRef callee = takeSubject(text);

  std::string cause;
  while (!text.empty() && cause.size() < kLongestCause) {
    const std::size_t length = particularLength(text, cause, inputPath, callee);
    cause += length == 0 ? text.take_front().str() : "…";
    text = text.drop_front(length == 0 ? 1 : length);
  }
  return cause.empty() ? "no message" : cause;
}

bool onlyLacksFeatures(std::string_view log) {
  const std::vector<llvm::StringRef> errors = errorsIn(log);
  return !errors.empty() && llvm::all_of(errors, lacksFeature);
}

}  // namespace ocl2spv::conformance
