// The intrinsics that are one instruction of SPIR-V, or none. The legaliser has expanded the others.
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Intrinsics.h>

#include "lower/instructions.h"
#include "spirv/operations.h"

namespace ocl2spv::lower {
namespace {

namespace intrinsic = llvm::Intrinsic;
using spirv::Value;

struct Row {
  OpenCLLIB::Entrypoints instruction;
  unsigned operands = 1;  ///< Any further arguments only say when the result is poison.
};

std::optional<Row> rowOf(intrinsic::ID id) {
  using namespace OpenCLLIB;
  switch (id) {
    case intrinsic::fabs: return Row{Fabs};
    case intrinsic::sqrt: return Row{Sqrt};
    case intrinsic::sin: return Row{Sin};
    case intrinsic::cos: return Row{Cos};
    case intrinsic::tan: return Row{Tan};
    case intrinsic::asin: return Row{Asin};
    case intrinsic::acos: return Row{Acos};
    case intrinsic::atan: return Row{Atan};
    case intrinsic::atan2: return Row{Atan2, 2};
    case intrinsic::sinh: return Row{Sinh};
    case intrinsic::cosh: return Row{Cosh};
    case intrinsic::tanh: return Row{Tanh};
    case intrinsic::exp: return Row{Exp};
    case intrinsic::exp2: return Row{Exp2};
    case intrinsic::exp10: return Row{Exp10};
    case intrinsic::log: return Row{Log};
    case intrinsic::log2: return Row{Log2};
    case intrinsic::log10: return Row{Log10};
    case intrinsic::pow: return Row{Pow, 2};
    case intrinsic::floor: return Row{Floor};
    case intrinsic::ceil: return Row{Ceil};
    case intrinsic::trunc: return Row{Trunc};
    case intrinsic::round: return Row{Round};
    case intrinsic::rint:
    case intrinsic::nearbyint:
    case intrinsic::roundeven: return Row{Rint};
    case intrinsic::copysign: return Row{Copysign, 2};
    case intrinsic::fma: return Row{Fma, 3};
    // Both leave it to the device whether to fuse, where fma would be slow on one that has no such instruction.
    case intrinsic::fmuladd: return Row{Mad, 3};
    case intrinsic::minnum: return Row{Fmin, 2};
    case intrinsic::maxnum: return Row{Fmax, 2};
    case intrinsic::smin: return Row{SMin, 2};
    case intrinsic::smax: return Row{SMax, 2};
    case intrinsic::umin: return Row{UMin, 2};
    case intrinsic::umax: return Row{UMax, 2};
    case intrinsic::ctlz: return Row{Clz};
    case intrinsic::cttz: return Row{Ctz};
    case intrinsic::ctpop: return Row{Popcount};
    case intrinsic::sadd_sat: return Row{SAdd_sat, 2};
    case intrinsic::uadd_sat: return Row{UAdd_sat, 2};
    case intrinsic::ssub_sat: return Row{SSub_sat, 2};
    case intrinsic::usub_sat: return Row{USub_sat, 2};
    default: return std::nullopt;
  }
}

std::optional<Value> writeWithExponent(FunctionWriter& writer, const llvm::IntrinsicInst& call,
                                       OpenCLLIB::Entrypoints instruction) {
  spirv::Module& module = writer.module();
  const Value base = writer.operand(call.getArgOperand(0));
  const Value given = writer.operand(call.getArgOperand(1));
  if (!given.type.isInteger() || given.type.width() > 32) return std::nullopt;
  const Value exponent = spirv::resize(module, given, module.vectorType(module.intType(32), given.type.lanes()), true);
  return module.extended(instruction, base.type, {base, spirv::splat(module, exponent, base.type.lanes())});
}

std::optional<Value> writeRotation(FunctionWriter& writer, const llvm::IntrinsicInst& call) {
  if (call.getArgOperand(0) != call.getArgOperand(1)) return std::nullopt;
  const Value bits = writer.operand(call.getArgOperand(0));
  Value amount = writer.operand(call.getArgOperand(2));
  if (call.getIntrinsicID() == intrinsic::fshr) amount = writer.emit(spv::Op::OpSNegate, amount.type, {amount});
  return writer.module().extended(OpenCLLIB::Rotate, bits.type, {bits, amount});
}

}  // namespace

std::optional<Value> writeIntrinsic(FunctionWriter& writer, const llvm::IntrinsicInst& call) {
  switch (call.getIntrinsicID()) {
    case intrinsic::lifetime_start:
    case intrinsic::lifetime_end:
    case intrinsic::assume:
    case intrinsic::experimental_noalias_scope_decl: return Value{};
    case intrinsic::memcpy:
    case intrinsic::memcpy_inline: writeCopy(writer, llvm::cast<llvm::MemCpyInst>(call)); return Value{};
    case intrinsic::powi: return writeWithExponent(writer, call, OpenCLLIB::Pown);
    case intrinsic::ldexp: return writeWithExponent(writer, call, OpenCLLIB::Ldexp);
    case intrinsic::fshl:
    case intrinsic::fshr: return writeRotation(writer, call);
    default: break;
  }
  const std::optional<Row> row = rowOf(call.getIntrinsicID());
  if (!row || call.getType()->isIntOrIntVectorTy(1)) return std::nullopt;
  llvm::SmallVector<spirv::Operand, 3> operands;
  for (unsigned i = 0; i < row->operands; ++i) operands.emplace_back(writer.operand(call.getArgOperand(i)));
  return writer.module().extended(row->instruction, writer.typeOf(call), {operands});
}

}  // namespace ocl2spv::lower
