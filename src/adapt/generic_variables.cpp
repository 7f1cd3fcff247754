#include "adapt/generic_variables.h"

#include <llvm/IR/Constants.h>

#include "legalize/address_spaces.h"
#include "support/folded_tables.h"

#include <utility>
#include <vector>

namespace ocl2spv::adapt {

void moveGenericVariables(const Job& job) {
  std::vector<std::pair<llvm::GlobalVariable*, llvm::GlobalVariable*>> moves;
  for (llvm::GlobalVariable& old : job.module.globals()) {
    if (old.getAddressSpace() != legalize::kGenericSpace || old.getName().starts_with("__spirv_BuiltIn")) continue;
    auto* variable = new llvm::GlobalVariable(job.module, old.getValueType(), old.isConstant(), old.getLinkage(),
                                              old.hasInitializer() ? old.getInitializer() : nullptr, "", &old,
                                              old.getThreadLocalMode(), legalize::kGlobalSpace);
    variable->copyAttributesFrom(&old);
    variable->copyMetadata(&old, 0);
    variable->takeName(&old);
    old.setInitializer(nullptr);
    moves.emplace_back(&old, variable);
  }
  if (moves.empty()) return;
  const FoldedTables tables(job.module);
  for (const auto& [old, variable] : moves) {
    old->replaceAllUsesWith(llvm::ConstantExpr::getAddrSpaceCast(variable, old->getType()));
    old->eraseFromParent();
  }
}

}  // namespace ocl2spv::adapt
