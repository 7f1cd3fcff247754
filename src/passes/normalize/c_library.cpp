#include "passes/normalize/passes.h"

#include "passes/normalize/c_library/definitions.h"

namespace ocl2spv::passes::normalize {

void defineCLibrary(Job& job) {
  if (job.isLibrary) return;  // Another module may define them.
  for (Function& function : job.module) {
    const llvm::StringRef name = function.getName();
    if (!function.isDeclaration() || function.isIntrinsic() || function.isVarArg() || name.starts_with("_Z")) continue;
    const auto claims = [&](const CustomBuiltin& custom) { return custom.name == name; };
    if (llvm::any_of(job.options.customBuiltins, claims)) continue;
    for (const auto define : {libc::defineMath, libc::defineComplex, libc::defineBytes}) {
      if (define(job.builder, function)) break;
    }
  }
}

}  // namespace ocl2spv::passes::normalize
