#include "lower/reporter.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>

#include <utility>

#include "mangle/signature.h"
#include "support/function_marks.h"
#include "support/location.h"

namespace ocl2spv::lower {
namespace {

std::string subject(const llvm::Function& function) {
  if (function.getName().starts_with(kDispatcherName)) return "an indirect call";
  const bool isKernel =
      function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL || function.getName().starts_with(kKernelTwinPrefix);
  return (isKernel ? "kernel " : "function ") + sourceName(function);
}

std::string sentence(const std::string& subject, const Refusal& refusal) {
  const bool continuesSubject = refusal.code() == Code::TargetLacksFeature;
  return (continuesSubject ? subject + " " : "in " + subject + ": ") + refusal.what();
}

std::string sentenceAboutCall(const std::string& caller, const llvm::Function& callee, const Refusal& refusal) {
  const bool isClause = refusal.code() == Code::TargetLacksFeature;
  return caller + " calls " + sourceName(callee) + (isClause ? ", which " : ": ") + refusal.what();
}

Diagnostic diagnosticIn(const llvm::Function& function, const Refusal& refusal) {
  Diagnostic diagnostic{
      .code = refusal.code(), .message = sentence(subject(function), refusal), .function = function.getName().str()};
  if (const llvm::DISubprogram* subprogram = function.getSubprogram()) {
    diagnostic.file = subprogram->getFilename();
    diagnostic.line = subprogram->getLine();
  }
  return diagnostic;
}

Diagnostic diagnosticAt(const llvm::Instruction& instruction, const Refusal& refusal) {
  const llvm::Function& function = *instruction.getFunction();
  Diagnostic diagnostic = diagnosticIn(function, refusal);
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const auto* callee = call != nullptr ? llvm::dyn_cast<llvm::Function>(call->getCalledOperand()) : nullptr;
  if (callee != nullptr && !callee->getName().starts_with(kDispatcherName))
    diagnostic.message = sentenceAboutCall(subject(function), *callee, refusal);
  locate(diagnostic, instruction.getDebugLoc());
  return diagnostic;
}

}  // namespace

std::string sourceName(const llvm::Function& function) { return mangle::sourceName(function.getName()); }

void Reporter::report(const Refusal& refusal, const llvm::GlobalVariable& variable) {
  add({.code = refusal.code(), .message = sentence("variable " + mangle::sourceName(variable.getName()), refusal)});
}

void Reporter::report(const Refusal& refusal, const llvm::Function& function) { add(diagnosticIn(function, refusal)); }

void Reporter::report(const Refusal& refusal, const llvm::Instruction& instruction) {
  add(diagnosticAt(instruction, refusal));
}

void Reporter::warn(const Refusal& reason, const llvm::Instruction& instruction) {
  warn(diagnosticAt(instruction, reason));
}

void Reporter::warn(Diagnostic diagnostic) {
  diagnostic.severity = Severity::Warning;
  diagnostics_.push_back(std::move(diagnostic));
}

void Reporter::add(Diagnostic diagnostic) {
  if (reported_.insert(diagnostic.message).second) diagnostics_.push_back(std::move(diagnostic));
}

}  // namespace ocl2spv::lower
