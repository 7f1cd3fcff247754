#include "ir/reporter.h"

#include <llvm/IR/DebugInfoMetadata.h>

#include <utility>

#include "ir/calls.h"
#include "ir/function_marks.h"

namespace ocl2spv::ir {
namespace {

std::string subject(const Function& function) {
  if (function.getName().starts_with(kDispatcherName)) return "an indirect call";
  const bool isOfKernel = isKernel(function) || function.getName().starts_with(kKernelTwinPrefix);
  return (isOfKernel ? "kernel " : "function ") + sourceName(function);
}

std::string sentence(const std::string& subject, const Refusal& refusal) {
  const bool continuesSubject = refusal.code() == Code::TargetLacksFeature;
  return (continuesSubject ? subject + " " : "in " + subject + ": ") + refusal.what();
}

std::string sentenceAboutCall(const std::string& caller, const Function& callee, const Refusal& refusal) {
  const bool isClause = refusal.code() == Code::TargetLacksFeature;
  return caller + " calls " + sourceName(callee) + (isClause ? ", which " : ": ") + refusal.what();
}

Diagnostic diagnosticIn(const Function& function, const Refusal& refusal, Severity severity) {
  Diagnostic diagnostic{.severity = severity,
                        .code = refusal.code(),
                        .message = sentence(subject(function), refusal),
                        .function = function.getName().str()};
  if (const llvm::DISubprogram* subprogram = function.getSubprogram()) {
    diagnostic.file = subprogram->getFilename();
    diagnostic.line = subprogram->getLine();
  }
  return diagnostic;
}

Diagnostic diagnosticAt(const Instruction& instruction, const Refusal& refusal, Severity severity) {
  const Function& function = *instruction.getFunction();
  Diagnostic diagnostic = diagnosticIn(function, refusal, severity);
  const auto* call = llvm::dyn_cast<CallInst>(&instruction);
  const auto* callee = call != nullptr ? llvm::dyn_cast<Function>(call->getCalledOperand()) : nullptr;
  if (callee != nullptr && !callee->getName().starts_with(kDispatcherName))
    diagnostic.message = sentenceAboutCall(subject(function), *callee, refusal);
  return diagnostic;
}

}  // namespace

std::string sourceName(const Function& function) { return mangle::sourceName(function.getName()); }

void Reporter::report(const Refusal& refusal, const GlobalVariable& variable) {
  add({.code = refusal.code(), .message = sentence("variable " + mangle::sourceName(variable.getName()), refusal)});
}

void Reporter::report(const Refusal& refusal, const Function& function, const llvm::DILocation* location,
                      Severity severity) {
  add(diagnosticIn(function, refusal, severity), location);
}

void Reporter::report(const Refusal& refusal, const Instruction& instruction, Severity severity) {
  add(diagnosticAt(instruction, refusal, severity), instruction.getDebugLoc());
}

void Reporter::add(Diagnostic diagnostic, const llvm::DILocation* location) {
  if (location != nullptr && location->getLine() != 0) {
    diagnostic.file = location->getFilename();
    diagnostic.line = location->getLine();
    diagnostic.column = location->getColumn();
  }
  if (diagnostic.severity != Severity::Error || reported_.insert(diagnostic.message).second)
    diagnostics_.push_back(std::move(diagnostic));
}

}  // namespace ocl2spv::ir
