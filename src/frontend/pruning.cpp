#include "frontend/pruning.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueHandle.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <utility>
#include <vector>

#include "ir/calls.h"
#include "mangle/source_name.h"

namespace ocl2spv::frontend {
namespace {

using llvm::Function;

/// Moves the code, where LLVM's inliner would copy it.
void moveInto(Function& twin, llvm::CallInst& call) {
  for (llvm::Argument& argument : twin.args()) argument.replaceAllUsesWith(call.getArgOperand(argument.getArgNo()));
  Function& kernel = *call.getFunction();
  llvm::BasicBlock& start = twin.front();
  kernel.splice(kernel.end(), &twin);
  call.getNextNode()->eraseFromParent();
  call.eraseFromParent();
  start.splice(start.begin(), &kernel.front());
  kernel.front().eraseFromParent();
  twin.eraseFromParent();
}

/// Clang 22 puts a kernel's code in a function that the kernel calls, so it would be optimised there and once more
/// here.
void mergeTwin(Function& twin) {
  if (!twin.getName().starts_with(mangle::kKernelTwinPrefix) || twin.hasFnAttribute(llvm::Attribute::NoInline)) return;
  auto* call = twin.hasOneUse() && !twin.isDeclaration() ? llvm::dyn_cast<llvm::CallInst>(twin.user_back()) : nullptr;
  if (call == nullptr || call->getCalledFunction() != &twin || !ir::isEntryPoint(*call->getFunction()) ||
      call->getFunction()->getName() != twin.getName().drop_front(mangle::kKernelTwinPrefix.size())) {
    return;
  }
  // The kernel has no more use for what it passes by value, so the twin needs no copy.
  if (call->getFunction()->size() == 1 && llvm::isa<llvm::ReturnInst>(call->getNextNode()) &&
      twin.getSubprogram() == nullptr) {
    return moveInto(twin, *call);
  }
  llvm::InlineFunctionInfo unused;
  llvm::InlineFunction(*call, unused, /*MergeAttributes=*/true);
}

}  // namespace

void prune(llvm::Module& module) {
  // A constructor is an internal kernel.
  if (llvm::none_of(module, [](const Function& one) { return ir::isEntryPoint(one) && !one.hasLocalLinkage(); }))
    return;
  llvm::for_each(llvm::make_early_inc_range(module), mergeTwin);
  // What stays keeps its linkage. Were it internal, each function with one caller would be inlined, whatever its size.
  std::vector<std::pair<llvm::WeakVH, Function::LinkageTypes>> hidden;
  for (Function& function : module) {
    if (function.isDeclaration() || function.isDiscardableIfUnused() || ir::isKernel(function)) continue;
    hidden.emplace_back(&function, function.getLinkage());
    function.setLinkage(Function::LinkOnceAnyLinkage);
  }
  llvm::ModuleAnalysisManager none;
  llvm::GlobalDCEPass().run(module, none);
  for (const auto& [function, linkage] : hidden) {
    if (function != nullptr) llvm::cast<Function>(function)->setLinkage(linkage);
  }
}

}  // namespace ocl2spv::frontend
