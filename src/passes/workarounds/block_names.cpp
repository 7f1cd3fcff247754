// With -g, clang 22 calls a function's second block "__f_block_invoke.1_kernel", not "__f_block_invoke_2_kernel".
#include "passes/workarounds/passes.h"

#include <string>

namespace ocl2spv::passes::workarounds {

void renameBlockKernels(Job& job) {
  unsigned number = 1;
  for (Function& function : job.module) {
    if (!isEntryPoint(function)) continue;
    const auto [stem, rest] = function.getName().split("_block_invoke.");
    if (!rest.ends_with("_kernel") || !function.hasAddressTaken()) continue;
    std::string name;
    do {
      name = stem.str() + "_block_invoke_" + std::to_string(++number) + "_kernel";
    } while (job.module.getNamedValue(name) != nullptr);
    function.setName(name);
  }
}

}  // namespace ocl2spv::passes::workarounds
