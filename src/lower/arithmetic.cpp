// Binary operators, comparisons and conversions between numbers.
#include <string>

#include "builtins/halves/halves.h"
#include "ir/decorations.h"
#include "lower/instructions.h"
#include "lower/shader/arithmetic.h"
#include "spirv/operations.h"

namespace ocl2spv::lower {
namespace {

using enum spv::Op;
using llvm::CmpInst;
using llvm::Instruction;

[[noreturn]] void refuseOnBooleans(const Instruction& instruction) {
  throw Refusal(Code::Internal, std::string("'") + instruction.getOpcodeName() + "' on i1 was not legalised");
}

spv::Op logicalOpcode(const Instruction& operation) {
  switch (operation.getOpcode()) {
    case Instruction::And: return OpLogicalAnd;
    case Instruction::Or: return OpLogicalOr;
    case Instruction::Xor: return OpLogicalNotEqual;
    default: refuseOnBooleans(operation);
  }
}

/// An optimiser makes one exclusive or of these selections again.
Value compareBooleanVectors(spirv::Module& module, spv::Op opcode, Value left, Value right) {
  if (!module.rules().has("logical-operations")) return module.emit(opcode, left.type, {left, right});
  const Value no = module.constant(left.type, 0);
  const Value opposite = module.emit(OpSelect, left.type, {left, no, module.constant(left.type, 1)});
  if (opcode == OpLogicalEqual) return module.emit(OpSelect, left.type, {right, left, opposite});
  return module.emit(OpSelect, left.type, {right, opposite, left});
}

spv::Op arithmeticOpcode(Instruction::BinaryOps opcode) {
  switch (opcode) {
    case Instruction::Add: return OpIAdd;
    case Instruction::Sub: return OpISub;
    case Instruction::Mul: return OpIMul;
    case Instruction::UDiv: return OpUDiv;
    case Instruction::SDiv: return OpSDiv;
    case Instruction::URem: return OpUMod;
    case Instruction::SRem: return OpSRem;
    case Instruction::Shl: return OpShiftLeftLogical;
    case Instruction::LShr: return OpShiftRightLogical;
    case Instruction::AShr: return OpShiftRightArithmetic;
    case Instruction::And: return OpBitwiseAnd;
    case Instruction::Or: return OpBitwiseOr;
    case Instruction::Xor: return OpBitwiseXor;
    case Instruction::FAdd: return OpFAdd;
    case Instruction::FSub: return OpFSub;
    case Instruction::FMul: return OpFMul;
    case Instruction::FDiv: return OpFDiv;
    case Instruction::FRem:
    case Instruction::BinaryOpsEnd: break;
  }
  return OpNop;
}

spv::Op comparisonOpcode(CmpInst::Predicate predicate) {
  switch (predicate) {
    case CmpInst::ICMP_EQ: return OpIEqual;
    case CmpInst::ICMP_NE: return OpINotEqual;
    case CmpInst::ICMP_UGT: return OpUGreaterThan;
    case CmpInst::ICMP_UGE: return OpUGreaterThanEqual;
    case CmpInst::ICMP_ULT: return OpULessThan;
    case CmpInst::ICMP_ULE: return OpULessThanEqual;
    case CmpInst::ICMP_SGT: return OpSGreaterThan;
    case CmpInst::ICMP_SGE: return OpSGreaterThanEqual;
    case CmpInst::ICMP_SLT: return OpSLessThan;
    case CmpInst::ICMP_SLE: return OpSLessThanEqual;
    case CmpInst::FCMP_OEQ: return OpFOrdEqual;
    case CmpInst::FCMP_ONE: return OpFOrdNotEqual;
    case CmpInst::FCMP_OGT: return OpFOrdGreaterThan;
    case CmpInst::FCMP_OGE: return OpFOrdGreaterThanEqual;
    case CmpInst::FCMP_OLT: return OpFOrdLessThan;
    case CmpInst::FCMP_OLE: return OpFOrdLessThanEqual;
    case CmpInst::FCMP_ORD: return OpOrdered;
    case CmpInst::FCMP_UEQ: return OpFUnordEqual;
    case CmpInst::FCMP_UNE: return OpFUnordNotEqual;
    case CmpInst::FCMP_UGT: return OpFUnordGreaterThan;
    case CmpInst::FCMP_UGE: return OpFUnordGreaterThanEqual;
    case CmpInst::FCMP_ULT: return OpFUnordLessThan;
    case CmpInst::FCMP_ULE: return OpFUnordLessThanEqual;
    case CmpInst::FCMP_UNO: return OpUnordered;
    default: return OpNop;
  }
}

spv::Op conversionOpcode(Instruction::CastOps opcode) {
  switch (opcode) {
    case Instruction::Trunc:
    case Instruction::ZExt: return OpUConvert;
    case Instruction::SExt: return OpSConvert;
    case Instruction::FPToUI: return OpConvertFToU;
    case Instruction::FPToSI: return OpConvertFToS;
    case Instruction::UIToFP: return OpConvertUToF;
    case Instruction::SIToFP: return OpConvertSToF;
    default: return OpFConvert;
  }
}

// OpFRem has no stated accuracy, and fmod is exact. No right remainder is as large as the divisor.
Value exactRemainder(spirv::Module& module, Value dividend, Value divisor) {
  const Type type = dividend.type;
  const Value remainder = module.extended(OpenCLLIB::Fmod, type, {dividend, divisor});
  if (type.width() == 16 || !module.rules().has("tiny-remainders")) return remainder;
  const auto magnitude = [&](Value value) { return module.extended(OpenCLLIB::Fabs, type, {value}); };
  const Value bound = magnitude(divisor);
  const Value isWrong = spirv::compare(module, OpFOrdEqual, magnitude(remainder), bound);
  const Value zero = module.extended(OpenCLLIB::Copysign, type, {module.constant(type, 0), dividend});
  return spirv::select(module, isWrong, zero, remainder);
}

/// The legaliser has left only those between halves and other floats.
Value convertHalfBits(spirv::Module& module, const llvm::CastInst& cast, Value source, Type type) {
  if (source.type.isInteger()) {
    const Value number = builtins::halves::widen(module, source);
    return number.type == type ? number : module.emit(OpFConvert, type, {number});
  }
  const std::optional<spv::FPRoundingMode> mode = mannerOf(cast).rounding;
  return builtins::halves::round(module, source,
                                 mode ? std::optional(static_cast<mangle::Rounding>(*mode)) : std::nullopt);
}

}  // namespace

Value writeBinary(FunctionWriter& writer, const llvm::BinaryOperator& operation) {
  const Value left = writer.operand(operation.getOperand(0));
  const Value right = writer.operand(operation.getOperand(1));
  if (operation.getOpcode() == Instruction::FRem) return exactRemainder(writer.module(), left, right);
  const spv::Op opcode = left.type.isBool() ? logicalOpcode(operation) : arithmeticOpcode(operation.getOpcode());
  if (opcode == OpLogicalNotEqual && left.type.isVector())
    return compareBooleanVectors(writer.module(), opcode, left, right);
  if (writer.module().isShader()) return writeShaderBinary(writer.module(), operation, opcode, left, right);
  if (opcode == OpFMul) writer.record().contraction.noteProduct(operation);
  if (opcode == OpFAdd || opcode == OpFSub) writer.record().contraction.noteSum(operation);
  return writer.emit(opcode, left.type, {left, right});
}

Value writeComparison(FunctionWriter& writer, const CmpInst& comparison) {
  const Type type = writer.typeOf(comparison);
  spv::Op opcode = comparisonOpcode(comparison.getPredicate());
  if (opcode == OpNop) return writer.module().constant(type, comparison.getPredicate() == CmpInst::FCMP_TRUE ? 1 : 0);
  Value left = writer.operand(comparison.getOperand(0));
  Value right = writer.operand(comparison.getOperand(1));
  if (left.type.isPointer()) {
    // OpPtrEqual needs SPIR-V 1.4 and does not order.
    left = writer.emit(OpConvertPtrToU, writer.module().sizeType(), {left});
    right = writer.emit(OpConvertPtrToU, left.type, {right});
  } else if (left.type.isBool()) {
    if (!comparison.isEquality()) refuseOnBooleans(comparison);
    opcode = opcode == OpIEqual ? OpLogicalEqual : OpLogicalNotEqual;
    if (type.isVector()) return compareBooleanVectors(writer.module(), opcode, left, right);
  }
  if (writer.module().isShader()) return spirv::compare(writer.module(), opcode, left, right);
  return writer.emit(opcode, type, {left, right});
}

Value writeConversion(FunctionWriter& writer, const llvm::CastInst& cast) {
  spirv::Module& module = writer.module();
  const Value source = writer.operand(cast.getOperand(0));
  const Type type = writer.typeOf(cast);
  if (source.type.isBool()) {
    if (!type.isInteger()) refuseOnBooleans(cast);
    const std::uint64_t truth = cast.getOpcode() == Instruction::SExt ? ~std::uint64_t{0} : 1;
    const Value zero = module.constant(type, 0);
    return spirv::select(module, source, module.constant(type, truth), zero);
  }
  if (type.isBool()) {
    if (!source.type.isInteger()) refuseOnBooleans(cast);
    const Value one = module.constant(source.type, 1);
    return module.emit(OpIEqual, type, {module.emit(OpBitwiseAnd, source.type, {source, one}), one});
  }
  const spv::Op opcode = conversionOpcode(cast.getOpcode());
  if (opcode == OpFConvert && (source.type.isInteger() || type.isInteger()))
    return convertHalfBits(module, cast, source, type);
  return module.isShader() ? writeShaderConversion(module, cast, source, type) : module.emit(opcode, type, {source});
}

}  // namespace ocl2spv::lower
