// Address arithmetic and pointer casts. LLVM has them both as instructions and as constant expressions, and SPIR-V both
// as instructions and as OpSpecConstantOp, so they are written once against a Scope.
#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/Operator.h>

#include "spirv/module.h"

namespace ocl2spv::lower {

struct Context;

/// Where operands come from and instructions go: a function's body, or the module's constants.
class Scope {
 public:
  /// A pointer comes with whatever pointee it has.
  virtual spirv::Value operand(const llvm::Value* value) = 0;
  virtual spirv::Value pointerTo(const llvm::Value* pointer, spirv::Type pointee) = 0;
  virtual spirv::Value emit(spv::Op opcode, spirv::Type type, spirv::Operands operands) = 0;

 protected:
  ~Scope() = default;
};

/// Clang casts NULL from the generic space even for OpenCL 1.2, where a generic pointer must not be declared.
inline bool isCastOfNull(const llvm::User& user) {
  return llvm::isa<llvm::AddrSpaceCastOperator>(user) && llvm::isa<llvm::ConstantPointerNull>(user.getOperand(0));
}

/// SPIR-V has no other cast to or from the address of a function.
spirv::Value castThroughInteger(Context& context, Scope& scope, spirv::Value pointer, spirv::Type type);

[[noreturn]] void refuseBytesOfMatrix();

/// For getelementptr, addrspacecast, ptrtoint, ptrtoaddr, inttoptr and bitcast. Refuses any other opcode.
spirv::Value writeAddressOperation(Context& context, Scope& scope, const llvm::Operator& operation);

}  // namespace ocl2spv::lower
