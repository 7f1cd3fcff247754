#pragma once

#include <llvm/IR/Module.h>
#include <ocl2spv/ocl2spv.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "input/program.h"

namespace ocl2spv::test {

using Names = std::vector<std::string>;

/// Puts spir64's triple before the text.
std::string spir64(const std::string& text);

/// Bitcode for text, which need not be valid IR. `change` may add what text cannot say.
std::string assemble(const std::string& text, const std::function<void(llvm::Module&)>& change = {});

/// The input stage alone, on files named a, b, c and so on. Whatever it accepts must pass LLVM's verifier.
class Reading {
 public:
  explicit Reading(std::vector<std::string> files, const Options& options = {});

  /// Throws if the files were refused.
  [[nodiscard]] const input::Program& program() const;
  [[nodiscard]] llvm::Function& function(const std::string& name) const;
  /// Of all functions and variables, sorted.
  [[nodiscard]] Names names() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

  /// The formatted error, or "accepted".
  [[nodiscard]] std::string refusal() const;

 private:
  std::vector<std::string> files_;
  std::vector<Diagnostic> diagnostics_;
  std::optional<input::Program> program_;
};

inline std::string refusalOf(const std::string& file, const Options& options = {}) {
  return Reading({file}, options).refusal();
}

}  // namespace ocl2spv::test
