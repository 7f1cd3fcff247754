// Local memory and descriptors are laid out for each kernel, so only a kernel can name them.
#include "passes/vulkan/passes.h"

#include "ir/cloning.h"
#include "ir/variable_uses.h"

namespace ocl2spv::passes::vulkan {
namespace {

bool belongsToKernel(const Type* type) {
  if (type->isPointerTy()) return type->getPointerAddressSpace() == kLocalSpace;
  return type->isTargetExtTy() && type->getTargetExtName() != "spirv.Event";
}

bool needsKernel(const Function& function) {
  const auto isOfKernel = [](const Value* value) { return belongsToKernel(value->getType()); };
  return !function.isDeclaration() && (llvm::any_of(function.getFunctionType()->subtypes(), belongsToKernel) ||
                                       llvm::any_of(llvm::instructions(function), [&](const Instruction& instruction) {
                                         return isOfKernel(&instruction) ||
                                                llvm::any_of(instruction.operand_values(), isOfKernel);
                                       }));
}

void checkRecursion(Job& job, const Functions& all) {
  callGraphOf(all).forEachComponent([&](const std::vector<Value*>& members, bool isCycle) {
    if (isCycle)
      job.reporter.report({Code::Recursion, "is recursive, which Vulkan does not allow"},
                          *llvm::cast<Function>(members.front()));
  });
}

/// How many instructions each of the chosen functions has once the others are inlined.
llvm::DenseMap<Function*, std::uint64_t> sizesWhenInlined(const Functions& chosen) {
  llvm::DenseMap<Function*, std::uint64_t> sizes;
  for (Function* function : chosen) sizes[function] = function->getInstructionCount();
  callGraphOf(chosen).forEachComponent([&](const std::vector<Value*>& members, bool /*isCycle*/) {
    auto* caller = llvm::cast<Function>(members.front());
    for (const CallInst* call : callsIn(*caller))
      sizes[caller] =
          std::min<std::uint64_t>(sizes.lookup(caller) + sizes.lookup(call->getCalledFunction()), UINT32_MAX);
  });
  return sizes;
}

}  // namespace

void inlineIntoKernels(Job& job) {
  checkRecursion(job, functionsWhere(job.module, [](const Function& function) { return !function.isDeclaration(); }));
  if (job.reporter.hasErrors()) return;
  const VariableUses locals(localVariables(job.module));
  for (Function* function : locals.functions()) locals.computeHolders(*function);
  const Functions chosen = withCallers(functionsWhere(job.module, needsKernel));
  const llvm::DenseMap<Function*, std::uint64_t> sizes = sizesWhenInlined(chosen);
  for (Function* kernel : functionsWhere(job.module, isEntryPoint)) {
    if (!chosen.contains(kernel)) continue;
    job.budget.charge(sizes.lookup(kernel), "the code that uses local memory or images, once it is inlined,");
    inlineCalls(*kernel, [&](const Function& callee) { return chosen.contains(const_cast<Function*>(&callee)); });
  }
  const Functions reached = withCallees(functionsWhere(job.module, isEntryPoint));
  eraseAllBut(job.module, [&](llvm::GlobalValue& one) {
    auto* function = llvm::dyn_cast<Function>(&one);
    return function == nullptr || function->isDeclaration() || reached.contains(function);
  });
}

}  // namespace ocl2spv::passes::vulkan
