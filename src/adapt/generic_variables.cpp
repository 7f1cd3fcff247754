#include "adapt/generic_variables.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/Constants.h>

#include "legalize/address_spaces.h"

namespace ocl2spv::adapt {

void moveGenericVariables(const Job& job) {
  for (llvm::GlobalVariable& old : llvm::make_early_inc_range(job.module.globals())) {
    if (old.getAddressSpace() != legalize::kGenericSpace || old.getName().starts_with("__spirv_BuiltIn")) continue;
    auto* variable = new llvm::GlobalVariable(job.module, old.getValueType(), old.isConstant(), old.getLinkage(),
                                              old.hasInitializer() ? old.getInitializer() : nullptr, "", &old,
                                              old.getThreadLocalMode(), legalize::kGlobalSpace);
    variable->copyAttributesFrom(&old);
    variable->copyMetadata(&old, 0);
    variable->takeName(&old);
    old.replaceAllUsesWith(llvm::ConstantExpr::getAddrSpaceCast(variable, old.getType()));
    old.eraseFromParent();
  }
}

}  // namespace ocl2spv::adapt
