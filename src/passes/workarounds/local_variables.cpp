#include "passes/workarounds/passes.h"

#include "ir/handed_variables.h"
#include "ir/variable_uses.h"

namespace ocl2spv::passes::workarounds {

void wrapLongLocalVectors(Job& job) {
  const llvm::DataLayout& layout = job.module.getDataLayout();
  for (GlobalVariable* variable : localVariables(job.module)) {
    Type* type = variable->getValueType();
    if (!type->isVectorTy() || !llvm::isa<llvm::UndefValue>(variable->getInitializer())) continue;
    if (layout.getTypeAllocSize(type).getKnownMinValue() <= 16) continue;
    variable->setAlignment(layout.getPreferredAlign(variable));
    variable->replaceInitializer(llvm::UndefValue::get(llvm::ArrayType::get(type, 1)));
  }
}

void handDownLocalVariables(Job& job) {
  const auto isOnlyEntered = [](const Function* user) { return isCalledFromOutside(*user) && user->use_empty(); };
  llvm::SmallVector<GlobalVariable*> named = localVariables(job.module);
  llvm::erase_if(named,
                 [&](GlobalVariable* one) { return llvm::all_of(VariableUses(one).functions(), isOnlyEntered); });
  if (named.empty() || handDownFromKernels(named, [](llvm::IRBuilder<>&, GlobalVariable& own) { return &own; })) return;
  throw Refusal(Code::LimitExceeded,
                "too many functions or parameters lie between the kernels and the local variable " +
                    named.front()->getName().str());
}

}  // namespace ocl2spv::passes::workarounds
