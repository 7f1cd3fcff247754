#include "passes/normalize/passes.h"

#include "ir/folded_tables.h"

#include <utility>
#include <vector>

namespace ocl2spv::passes::normalize {

void moveGenericVariables(Job& job) {
  std::vector<std::pair<GlobalVariable*, GlobalVariable*>> moves;
  for (GlobalVariable& old : job.module.globals()) {
    if (old.getAddressSpace() != kGenericSpace || builtins::isVariableSymbol(old.getName())) continue;
    GlobalVariable* variable = copyInto(kGlobalSpace, old);
    variable->takeName(&old);
    old.setInitializer(nullptr);
    moves.emplace_back(&old, variable);
  }
  if (moves.empty()) return;
  const FoldedTables tables(job.module);
  for (const auto& [old, variable] : moves) {
    old->replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(variable, old->getType()));
    old->eraseFromParent();
  }
}

}  // namespace ocl2spv::passes::normalize
