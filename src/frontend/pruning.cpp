#include "frontend/pruning.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueHandle.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <utility>
#include <vector>

namespace ocl2spv::frontend {
namespace {

using llvm::Function;

bool isKernelDefinition(const Function& function) {
  return function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL && !function.isDeclaration();
}

/// Clang 22 puts a kernel's code in a function that the kernel calls, so it would be optimised there and once more
/// here.
void mergeTwin(Function& twin) {
  if (!twin.getName().starts_with("__clang_ocl_kern_imp_") || twin.hasFnAttribute(llvm::Attribute::NoInline)) return;
  auto* call = twin.hasOneUse() && !twin.isDeclaration() ? llvm::dyn_cast<llvm::CallInst>(twin.user_back()) : nullptr;
  if (call == nullptr || call->getCalledFunction() != &twin || !isKernelDefinition(*call->getFunction())) return;
  llvm::InlineFunctionInfo unused;
  llvm::InlineFunction(*call, unused, /*MergeAttributes=*/true);
}

struct Prune : llvm::PassInfoMixin<Prune> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) {
    // Without a kernel it is a library after all.
    if (llvm::none_of(module, isKernelDefinition)) return llvm::PreservedAnalyses::all();
    llvm::for_each(module, mergeTwin);
    // What stays keeps its linkage, so that it is optimised as it would be otherwise.
    std::vector<std::pair<llvm::WeakVH, Function::LinkageTypes>> hidden;
    for (Function& function : module) {
      if (function.isDeclaration() || function.isDiscardableIfUnused() || isKernelDefinition(function)) continue;
      hidden.emplace_back(&function, function.getLinkage());
      function.setLinkage(Function::LinkOnceAnyLinkage);
    }
    llvm::GlobalDCEPass().run(module, analyses);
    for (const auto& [function, linkage] : hidden) {
      if (function != nullptr) llvm::cast<Function>(function)->setLinkage(linkage);
    }
    return llvm::PreservedAnalyses::none();
  }
};

}  // namespace

void prunePrograms(llvm::PassBuilder& builder) {
  const auto add = [](llvm::ModulePassManager& passes, llvm::OptimizationLevel level, auto... /*phase*/) {
    if (level != llvm::OptimizationLevel::O0) passes.addPass(Prune());
  };
  builder.registerPipelineStartEPCallback(add);
  builder.registerOptimizerEarlyEPCallback(add);  // Inlining has left more behind.
}

}  // namespace ocl2spv::frontend
