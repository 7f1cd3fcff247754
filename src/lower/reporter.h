#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instruction.h>
#include <ocl2spv/diagnostic.hpp>

#include <string>
#include <vector>

#include "support/refusal.h"

namespace ocl2spv::lower {

/// Clang 22 moves a kernel's body into a function with this before its name.
inline constexpr llvm::StringLiteral kKernelTwinPrefix = "__clang_ocl_kern_imp_";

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

  [[nodiscard]] bool hasErrors() const { return !reported_.empty(); }

 private:
  void add(Diagnostic diagnostic);

  std::vector<Diagnostic>& diagnostics_;
  llvm::StringSet<> reported_;
};

}  // namespace ocl2spv::lower
