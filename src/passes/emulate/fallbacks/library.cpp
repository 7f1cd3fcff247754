#include "passes/emulate/fallbacks/library.h"

namespace ocl2spv::passes::emulate::fallbacks {

GlobalVariable* Library::cells(unsigned bits, unsigned count) {
  Type* type = llvm::ArrayType::get(job_.builder.getIntNTy(bits), count);
  GlobalVariable*& variable = cells_[type];
  if (variable != nullptr) return variable;
  variable = addVariable(job_.module, kLocalSpace, llvm::UndefValue::get(type), "ocl2spv.cells");
  variable->setAlignment(llvm::Align(bits / 8));
  job_.sights.localPointers = true;
  return variable;
}

}  // namespace ocl2spv::passes::emulate::fallbacks
