// The forms that a generic pointer takes, and the way from each to each.
//
// A pointer whose space is known is a pointer of that space. Any other is a 64-bit integer: its address plus a tag in
// the top three bits, which is 0 for global memory and for null. Where the type must stay, it is a generic pointer with
// the bits of that integer.
#pragma once

#include <llvm/IR/NoFolder.h>

#include "passes/emulate/generic_pointers/spaces.h"
#include "passes/job.h"

namespace ocl2spv::passes::emulate::generic {

/// For one function. It folds nothing, since drivers take few computations on addresses as constants.
class TagBuilder : public llvm::IRBuilder<llvm::NoFolder> {
 public:
  TagBuilder(llvm::LLVMContext& context, const target::Rules& rules) : IRBuilder(context), rules_(rules) {}

  Type* typeFor(Spaces spaces) {
    return isAmbiguous(spaces) ? static_cast<Type*>(getInt64Ty()) : getPtrTy(onlySpace(spaces));
  }

  /// From any form to any other. Null stays null.
  Value* convert(Value* pointer, Type* type);
  /// The same for a pointer that is about to be accessed.
  Value* forAccess(Value* pointer, unsigned space);
  /// The 32-bit tag of a pointer in any form.
  Value* tagOf(Value* pointer);

  static unsigned tagFor(unsigned space) { return space == kGlobalSpace ? 0 : (space == 0 ? 1 : space); }

 private:
  Value* tagged(Value* pointer);
  Value* untagged(Value* bits, Type* type);
  Value* zeroOfPrivateMemory();

  const target::Rules& rules_;
  AllocaInst* anchor_ = nullptr;
};

}  // namespace ocl2spv::passes::emulate::generic
