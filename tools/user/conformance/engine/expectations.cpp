#include "engine/expectations.h"

#include <fnmatch.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "support/text.h"

namespace ocl2spv::conformance {

bool Expectations::Line::matches(const std::string& caseName, const std::string& caseEnvironment) const {
  return fnmatch(name.c_str(), caseName.c_str(), 0) == 0 &&
         (environment.empty() || fnmatch(environment.c_str(), caseEnvironment.c_str(), 0) == 0);
}

void Expectations::add(std::string_view list) {
  const std::string text = decodedText(list);
  llvm::SmallVector<llvm::StringRef> lines;
  llvm::SplitString(text, lines, "\r\n");
  for (const llvm::StringRef line : lines) {
    const auto [name, rest] = llvm::getToken(line);
    if (name.empty() || name.starts_with("#")) continue;
    const auto [environment, message] = llvm::getToken(rest);
    lines_.push_back({name.str(), environment.str(), message.trim().str()});
  }
}

bool Expectations::lists(const std::string& name, const std::string& environment) const {
  return std::ranges::any_of(lines_, [&](const Line& line) { return line.matches(name, environment); });
}

bool Expectations::excuses(const std::string& name, const std::string& environment, std::string_view message) const {
  return std::ranges::any_of(lines_, [&](const Line& line) {
    return line.matches(name, environment) && message.find(line.text) != std::string_view::npos;
  });
}

}  // namespace ocl2spv::conformance
