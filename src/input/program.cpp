#include "input/program.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <string>

#include "input/reach.h"
#include "support/refusal.h"

namespace ocl2spv::input {
namespace {

std::unique_ptr<llvm::Module> open(const Input& input, llvm::LLVMContext& context) {
  if (input.bytes.empty()) throw Refusal(Code::NotBitcode, "the file is empty");
  if (input.bytes.starts_with("BC")) {
    auto module = llvm::getLazyBitcodeModule({input.bytes, input.name}, context);
    if (!module) throw Refusal(Code::DamagedInput, toString(module.takeError()));
    return std::move(*module);
  }
  context.setDiscardValueNames(false);
  llvm::SMDiagnostic error;
  auto module = llvm::parseAssemblyString(std::string(input.bytes), error, context);
  if (!module) throw Refusal(Code::InvalidIr, error.getMessage().str());
  return module;
}

}  // namespace

std::optional<Program> read(std::span<const Input> inputs, const Options& options,
                            std::vector<Diagnostic>& diagnostics) {
  Program program{.context = std::make_unique<llvm::LLVMContext>()};
  program.context->setDiscardValueNames(!options.keepNames);
  try {
    if (inputs.size() != 1) throw Refusal(Code::InvalidOption, "exactly one input is needed");
    program.module = open(inputs.front(), *program.context);
    llvm::Module& module = *program.module;
    if (!module.getTargetTriple().isSPIROrSPIRV()) {
      throw Refusal(Code::ForeignTarget, "the input was compiled for '" + module.getTargetTriple().str() + "'");
    }
    std::vector<llvm::GlobalValue*> roots;
    for (llvm::Function& function : module) {
      if (function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL && !function.isDeclaration())
        roots.push_back(&function);
    }
    program.isLibrary = options.library || roots.empty();
    for (llvm::GlobalValue& global : module.global_values()) {
      if (program.isLibrary && !global.isDeclarationForLinker() && !global.hasLocalLinkage() &&
          !global.hasAppendingLinkage())
        roots.push_back(&global);
    }
    keepReached(module, roots);
    std::string report;
    llvm::raw_string_ostream stream(report);
    if (llvm::verifyModule(module, &stream)) throw Refusal(Code::InvalidIr, report);
    if (options.debugInfo == DebugInfo::None) llvm::StripDebugInfo(module);
    return program;
  } catch (const Refusal& refusal) {
    diagnostics.push_back(
        {.code = refusal.code(), .message = refusal.what(), .input = inputs.empty() ? "" : inputs.front().name});
    return std::nullopt;
  }
}

}  // namespace ocl2spv::input
