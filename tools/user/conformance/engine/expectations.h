#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::conformance {

/// Failures that do not fail a run. Each line of a list is "CASE [ENVIRONMENT [TEXT]]": two shell patterns, and a text
/// that the failure's message must hold. A line that starts with # is a comment.
class Expectations {
 public:
  void add(std::string_view list);

  /// Whether a line names the case, whatever its text.
  [[nodiscard]] bool lists(const std::string& name, const std::string& environment) const;
  [[nodiscard]] bool excuses(const std::string& name, const std::string& environment, std::string_view message) const;

 private:
  struct Line {
    std::string name;
    std::string environment;
    std::string text;

    [[nodiscard]] bool matches(const std::string& caseName, const std::string& caseEnvironment) const;
  };

  std::vector<Line> lines_;
};

}  // namespace ocl2spv::conformance
