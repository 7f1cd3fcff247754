// The intrinsics that are one instruction of SPIR-V, or none. The legaliser has expanded the others.
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Intrinsics.h>

#include "ir/builtin_calls.h"
#include "lower/instructions.h"
#include "spirv/operations.h"

namespace ocl2spv::lower {
namespace {

namespace intrinsic = llvm::Intrinsic;

std::optional<Value> writeWithExponent(FunctionWriter& writer, const llvm::IntrinsicInst& call) {
  spirv::Module& module = writer.module();
  const Value base = writer.operand(call.getArgOperand(0));
  const Value given = writer.operand(call.getArgOperand(1));
  if (!given.type.isInteger() || given.type.width() > 32) return std::nullopt;
  const Value exponent = spirv::resize(module, given, module.vectorType(module.intType(32), given.type.lanes()), true);
  const auto instruction = *nativeForm(call.getIntrinsicID());
  return module.extended(instruction, base.type, {base, spirv::splat(module, exponent, base.type.lanes())});
}

/// By a constant between 0 and the width.
Value writeFunnelShift(FunctionWriter& writer, const llvm::IntrinsicInst& call, std::uint64_t amount) {
  const Value high = writer.operand(call.getArgOperand(0));
  const Value low = writer.operand(call.getArgOperand(1));
  const spirv::Type type = high.type;
  const std::uint64_t up = call.getIntrinsicID() == intrinsic::fshl ? amount : type.width() - amount;
  const Value upper = writer.emit(spv::Op::OpShiftLeftLogical, type, {high, writer.module().constant(type, up)});
  const Value lower =
      writer.emit(spv::Op::OpShiftRightLogical, type, {low, writer.module().constant(type, type.width() - up)});
  return writer.emit(spv::Op::OpBitwiseOr, type, {upper, lower});
}

std::optional<Value> writeRotation(FunctionWriter& writer, const llvm::IntrinsicInst& call) {
  if (call.getArgOperand(0) != call.getArgOperand(1)) {
    const auto* amount = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(2));
    if (amount == nullptr) return std::nullopt;
    return writeFunnelShift(writer, call, amount->getZExtValue());
  }
  const Value bits = writer.operand(call.getArgOperand(0));
  Value amount = writer.operand(call.getArgOperand(2));
  if (call.getIntrinsicID() == intrinsic::fshr) amount = writer.emit(spv::Op::OpSNegate, amount.type, {amount});
  return writer.module().extended(OpenCLLIB::Rotate, bits.type, {bits, amount});
}

}  // namespace

std::optional<Value> writeIntrinsic(FunctionWriter& writer, const llvm::IntrinsicInst& call) {
  switch (call.getIntrinsicID()) {
    case intrinsic::lifetime_start:
    case intrinsic::lifetime_end: writeLifetime(writer, call); return Value{};
    case intrinsic::experimental_noalias_scope_decl: return Value{};
    case intrinsic::assume:
      if (writer.module().rules().grantsCapability(spv::Capability::ExpectAssumeKHR))
        writer.module().emitVoid(spv::Op::OpAssumeTrueKHR, {writer.operand(call.getArgOperand(0))});
      return Value{};
    case intrinsic::memcpy:
    case intrinsic::memcpy_inline: writeCopy(writer, llvm::cast<llvm::MemCpyInst>(call)); return Value{};
    case intrinsic::stacksave: return writer.emit(spv::Op::OpSaveMemoryINTEL, writer.typeOf(call), {});
    case intrinsic::stackrestore:
      writer.module().emitVoid(spv::Op::OpRestoreMemoryINTEL,
                               {writer.pointerTo(call.getArgOperand(0), writer.module().intType(8))});
      return Value{};
    case intrinsic::powi:
    case intrinsic::ldexp: return writeWithExponent(writer, call);
    case intrinsic::fshl:
    case intrinsic::fshr: return writeRotation(writer, call);
    default: break;
  }
  const auto instruction = nativeForm(call.getIntrinsicID());
  if (!instruction || call.getType()->isIntOrIntVectorTy(1)) return std::nullopt;
  llvm::SmallVector<spirv::Operand, 3> operands;
  // Any further arguments only say when the result is poison.
  const std::size_t count = grammar::find(grammar::Kind::OpenClStd, *instruction)->parameters().size();
  for (unsigned i = 0; i < count; ++i) operands.emplace_back(writer.operand(call.getArgOperand(i)));
  return writer.module().extended(*instruction, writer.typeOf(call), {operands});
}

}  // namespace ocl2spv::lower
