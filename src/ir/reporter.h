#pragma once

#include <llvm/ADT/StringSet.h>
#include <ocl2spv/diagnostic.hpp>

#include <string>
#include <vector>

#include "ir/names.h"
#include "mangle/source_name.h"
#include "support/refusal.h"

namespace ocl2spv::ir {

using mangle::kKernelTwinPrefix;

/// The function's name as the source has it.
std::string sourceName(const Function& function);

/// Turns refusals into diagnostics that say where they arose. A function gets each message once.
class Reporter {
 public:
  explicit Reporter(std::vector<Diagnostic>& diagnostics) : diagnostics_(diagnostics) {}

  void report(const Refusal& refusal, const GlobalVariable& variable);
  void report(const Refusal& refusal, const Function& function, const llvm::DILocation* location = nullptr,
              Severity severity = Severity::Error);
  void report(const Refusal& refusal, const Instruction& instruction, Severity severity = Severity::Error);
  /// For one that says all by itself, whatever its severity.
  void add(Diagnostic diagnostic, const llvm::DILocation* location = nullptr);

  [[nodiscard]] bool hasErrors() const { return !reported_.empty(); }

 private:
  std::vector<Diagnostic>& diagnostics_;
  llvm::StringSet<> reported_;
};

}  // namespace ocl2spv::ir
