#include "adapt/c_library.h"

#include "adapt/c_library/definitions.h"

namespace ocl2spv::adapt {

void defineCLibrary(const Job& job) {
  if (job.isLibrary) return;
  legalize::Builder::Helpers helpers;
  legalize::Builder body(job.module, helpers);
  for (llvm::Function& function : job.module) {
    const llvm::StringRef name = function.getName();
    if (!function.isDeclaration() || function.isIntrinsic() || function.isVarArg() || name.starts_with("_Z")) continue;
    const auto claims = [&](const CustomBuiltin& custom) { return custom.name == name; };
    if (llvm::any_of(job.options.customBuiltins, claims)) continue;
    for (const auto define : {libc::defineMath, libc::defineComplex, libc::defineBytes}) {
      if (define(body, function)) break;
    }
  }
}

}  // namespace ocl2spv::adapt
