#pragma once

#include <ocl2spv/diagnostic.hpp>

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "inspect/binary.h"
#include "support/refusal.h"

namespace ocl2spv::validation {

using inspect::Binary, inspect::Instruction;

/// Gathers broken rules as sentences about the module or about one of its functions, each once.
class Findings {
 public:
  explicit Findings(const inspect::Binary& binary) : binary_(binary) {}

  /// 0 stands for the module as a whole.
  void moveTo(std::uint32_t function) { function_ = function; }

  /// `predicate` continues "the module" or "function f".
  void add(const std::string& predicate, Code code = Code::InvalidModule) {
    constexpr std::size_t kMostFindings = 100;
    if (diagnostics_.size() == kMostFindings || !seen_.emplace(function_, predicate).second) return;
    const std::string name = function_ != 0 ? binary_.nameOf(function_) : "";
    const std::string subject = function_ != 0 ? "function " + name : "the module";
    diagnostics_.push_back({.code = code, .message = subject + " " + predicate, .function = name});
  }

  /// Runs a check of target::Rules; `prefix` goes before its "needs ...".
  template <typename Check>
  void addIfMissing(const std::string& prefix, Check check) {
    try {
      check();
    } catch (const MissingFeature& missing) {
      add(prefix + missing.what(), missing.code());
    }
  }

  std::vector<Diagnostic> take() { return std::move(diagnostics_); }

 private:
  const inspect::Binary& binary_;
  std::uint32_t function_ = 0;
  std::set<std::pair<std::uint32_t, std::string>> seen_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace ocl2spv::validation
