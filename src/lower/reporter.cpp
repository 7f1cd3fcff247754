#include "lower/reporter.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>

#include <utility>

#include "mangle/signature.h"
#include "support/location.h"

namespace ocl2spv::lower {
namespace {

std::string subject(const llvm::Function& function) {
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

}  // namespace

std::string sourceName(const llvm::Function& function) { return mangle::sourceName(function.getName()); }

void Reporter::report(const Refusal& refusal, const llvm::GlobalVariable& variable) {
  add({.code = refusal.code(), .message = sentence("variable " + variable.getName().str(), refusal)});
}

void Reporter::report(const Refusal& refusal, const llvm::Function& function) { add(diagnosticIn(function, refusal)); }

void Reporter::report(const Refusal& refusal, const llvm::Instruction& instruction) {
  const llvm::Function& function = *instruction.getFunction();
  Diagnostic diagnostic = diagnosticIn(function, refusal);
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (const auto* callee = call != nullptr ? llvm::dyn_cast<llvm::Function>(call->getCalledOperand()) : nullptr) {
    diagnostic.message = sentenceAboutCall(subject(function), *callee, refusal);
  }
  locate(diagnostic, instruction.getDebugLoc());
  add(std::move(diagnostic));
}

void Reporter::warn(Diagnostic diagnostic) {
  diagnostic.severity = Severity::Warning;
  diagnostics_.push_back(std::move(diagnostic));
}

void Reporter::add(Diagnostic diagnostic) {
  if (reported_.insert(diagnostic.message).second) diagnostics_.push_back(std::move(diagnostic));
}

}  // namespace ocl2spv::lower
