#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instruction.h>
#include <ocl2spv/diagnostic.hpp>

#include <string>
#include <vector>

#include "mangle/source_name.h"
#include "support/refusal.h"

namespace ocl2spv::lower {

using mangle::kKernelTwinPrefix;

/// The function's name as the source has it.
std::string sourceName(const llvm::Function& function);

/// Turns refusals into diagnostics that say where they arose. A function gets each message once.
class Reporter {
 public:
  explicit Reporter(std::vector<Diagnostic>& diagnostics) : diagnostics_(diagnostics) {}

  void report(const Refusal& refusal, const llvm::GlobalVariable& variable);
  void report(const Refusal& refusal, const llvm::Function& function);
  void report(const Refusal& refusal, const llvm::Instruction& instruction);
  void warn(Diagnostic diagnostic);
  void warn(const Refusal& reason, const llvm::Instruction& instruction);

  [[nodiscard]] bool hasErrors() const { return !reported_.empty(); }

 private:
  void add(Diagnostic diagnostic);

  std::vector<Diagnostic>& diagnostics_;
  llvm::StringSet<> reported_;
};

}  // namespace ocl2spv::lower
