#include "passes/workarounds/passes.h"

#include "ir/handed_variables.h"
#include "ir/variable_uses.h"

namespace ocl2spv::passes::workarounds {

void wrapLongLocalVectors(Job& job) {
  const llvm::DataLayout& layout = job.module.getDataLayout();
  for (llvm::GlobalVariable* variable : localVariables(job.module)) {
    llvm::Type* type = variable->getValueType();
    if (!type->isVectorTy() || !llvm::isa<llvm::UndefValue>(variable->getInitializer())) continue;
    if (layout.getTypeAllocSize(type).getKnownMinValue() <= 16) continue;
    variable->setAlignment(layout.getPreferredAlign(variable));
    variable->replaceInitializer(llvm::UndefValue::get(llvm::ArrayType::get(type, 1)));
  }
}

void handDownLocalVariables(Job& job) {
  const auto isOnlyEntered = [](const llvm::Function* user) { return isCalledFromOutside(*user) && user->use_empty(); };
  llvm::SmallVector<llvm::GlobalVariable*> named = localVariables(job.module);
  llvm::erase_if(named,
                 [&](llvm::GlobalVariable* one) { return llvm::all_of(VariableUses(one).functions(), isOnlyEntered); });
  if (named.empty() || handDownFromKernels(named, [](llvm::IRBuilder<>&, llvm::GlobalVariable& own) { return &own; }))
    return;
  throw Refusal(Code::LimitExceeded,
                "too many functions or parameters lie between the kernels and the local variable " +
                    named.front()->getName().str());
}

}  // namespace ocl2spv::passes::workarounds
