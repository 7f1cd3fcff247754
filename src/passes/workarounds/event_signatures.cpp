#include "passes/workarounds/passes.h"

#include <llvm/Support/MathExtras.h>

#include "ir/cloning.h"

namespace ocl2spv::passes::workarounds {
namespace {

bool passesEvents(const Function& function) {
  const auto isEvent = [](const Type* type) {
    return type->isTargetExtTy() && type->getTargetExtName() == "spirv.Event";
  };
  return !function.isDeclaration() && !isKernel(function) &&
         llvm::any_of(function.getFunctionType()->subtypes(), isEvent);
}

}  // namespace

void inlineEventHelpers(Job& job) {
  const Functions helpers = functionsWhere(job.module, passesEvents);
  if (helpers.empty()) return;
  llvm::DenseMap<const Function*, std::uint32_t> inlinedSizes;
  const auto isInlined = [&](const Function& function) { return inlinedSizes.contains(&function); };
  const auto growthOf = [&](Function& caller) {
    std::uint32_t growth = 0;
    for (const CallInst* call : callsIn(caller, isInlined))
      growth = llvm::SaturatingAdd(growth, inlinedSizes.lookup(call->getCalledFunction()));
    return growth;
  };
  callGraphOf(helpers).forEachComponent([&](const std::vector<Value*>& members, bool isRecursion) {
    auto& helper = llvm::cast<Function>(*members.front());
    if (isRecursion || (job.isLibrary && !helper.hasLocalLinkage())) return;
    const std::uint32_t size = llvm::SaturatingAdd(growthOf(helper), helper.getInstructionCount());
    inlinedSizes[&helper] = size;
  });
  for (Function* caller : withCallers(helpers)) {
    const std::uint32_t growth = isInlined(*caller) ? 0 : growthOf(*caller);
    job.budget.charge(growth, "the inlining of functions that pass events");
    if (growth != 0) inlineCalls(*caller, isInlined);
  }
  eraseUncalled(helpers, isInlined);
}

}  // namespace ocl2spv::passes::workarounds
