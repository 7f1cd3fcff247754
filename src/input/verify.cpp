#include "input/verify.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Metadata.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/raw_ostream.h>

#include <string>

#include "input/failure.h"
#include "mangle/signature.h"

namespace ocl2spv::input {
namespace {

// The verifier writes each complaint on one line, and what it is about on the following ones.
std::string firstComplaint(llvm::StringRef report) {
  constexpr std::size_t kLongestLine = 200;
  const auto [complaint, rest] = report.split('\n');
  const llvm::StringRef subject = rest.split('\n').first;
  std::string text = complaint.rtrim("!.").take_front(kLongestLine).str();
  if (subject.starts_with(" ")) text += ": " + subject.trim().take_front(kLongestLine).str();
  return text;
}

// Verifies again, now with a report: printing the values at fault is slow, so the first pass goes without.
[[noreturn]] void refuse(llvm::Module& module, bool mayQuote) {
  if (!mayQuote) fail(Code::InvalidIr, module.getModuleIdentifier(), "the module is not valid LLVM IR");
  llvm::StripDebugInfo(module);
  std::string report;
  llvm::raw_string_ostream stream(report);
  for (const llvm::Function& function : module) {
    if (function.isDeclaration() || !llvm::verifyFunction(function, &stream)) continue;
    fail(Code::InvalidIr, module.getModuleIdentifier(),
         "function " + quote(mangle::describe(function.getName())) + " is not valid LLVM IR: " + firstComplaint(report),
         function.getName());
  }
  llvm::verifyModule(module, &stream);
  fail(Code::InvalidIr, module.getModuleIdentifier(), "the module is not valid LLVM IR: " + firstComplaint(report));
}

/// SYCL leaves trailing dimensions out, which LLVM 23 no longer allows.
void completeRequiredSizes(llvm::Module& module) {
  constexpr unsigned kDimensions = 3;
  const unsigned kind = module.getMDKindID("reqd_work_group_size");
  for (llvm::Function& function : module) {
    const llvm::MDNode* given = function.getMetadata(kind);
    if (given == nullptr || given->getNumOperands() == 0 || given->getNumOperands() >= kDimensions) continue;
    const auto* first = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(given->getOperand(0));
    if (first == nullptr) continue;
    llvm::SmallVector<llvm::Metadata*, kDimensions> sizes(given->operands());
    sizes.resize(kDimensions, llvm::ConstantAsMetadata::get(llvm::ConstantInt::get(first->getType(), 1)));
    function.setMetadata(kind, llvm::MDNode::get(module.getContext(), sizes));
  }
}

}  // namespace

void verify(llvm::Module& module, bool mayQuote, std::vector<Diagnostic>& diagnostics) {
  completeRequiredSizes(module);
  bool hasBadDebugInfo = false;
  if (llvm::verifyModule(module, nullptr, &hasBadDebugInfo)) refuse(module, mayQuote);
  hasBadDebugInfo |= module.getNamedMetadata("llvm.dbg.cu") &&
                     llvm::getDebugMetadataVersionFromModule(module) != llvm::DEBUG_METADATA_VERSION;
  if (!hasBadDebugInfo) return;
  // The verifier leaves a construct at its first complaint, which may have hidden a worse one.
  llvm::StripDebugInfo(module);
  if (llvm::verifyModule(module)) refuse(module, mayQuote);
  diagnostics.push_back({.severity = Severity::Warning,
                         .code = Code::InvalidIr,
                         .message = "the debug information is invalid or lacks its version, and is left out",
                         .input = module.getModuleIdentifier()});
}

}  // namespace ocl2spv::input
