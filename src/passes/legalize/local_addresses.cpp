// Local memory has no address until a work-group starts.
#include "passes/legalize/passes.h"

#include "ir/address_tables.h"
#include "ir/variable_uses.h"

namespace ocl2spv::passes::legalize {

void removeLocalAddressesFromConstants(Job& job) {
  const auto variables = localVariables(job.module);
  if (variables.empty()) return;
  VariableUses uses(variables);
  if (!uses.tables().empty()) {
    if (const GlobalVariable* table = buildTablesAtRunTime(uses.tables())) {
      throw Refusal(Code::UnsupportedConstruct,
                    "the initialiser of " + table->getName().str() +
                        " holds the address of local memory, which exists only in a running kernel; set it there");
    }
    uses = VariableUses(variables);
  }
  for (Function* function : uses.aggregators()) uses.computeHolders(*function);
}

}  // namespace ocl2spv::passes::legalize
