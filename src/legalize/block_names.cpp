#include "legalize/block_names.h"

#include <string>

namespace ocl2spv::legalize {

void renameBlockKernels(llvm::Module& module) {
  unsigned number = 1;
  for (llvm::Function& function : module) {
    if (function.getCallingConv() != llvm::CallingConv::SPIR_KERNEL || function.isDeclaration()) continue;
    const auto [stem, rest] = function.getName().split("_block_invoke.");
    if (!rest.ends_with("_kernel") || !function.hasAddressTaken()) continue;
    std::string name;
    do {
      name = stem.str() + "_block_invoke_" + std::to_string(++number) + "_kernel";
    } while (module.getNamedValue(name) != nullptr);
    function.setName(name);
  }
}

}  // namespace ocl2spv::legalize
