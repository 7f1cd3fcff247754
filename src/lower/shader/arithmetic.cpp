#include "lower/shader/arithmetic.h"

#include <llvm/IR/PatternMatch.h>

#include "builtins/conversion/shader_conversion.h"
#include "ir/decorations.h"
#include "spirv/shader_forms.h"
#include "spirv/term.h"

namespace ocl2spv::lower {

using spirv::Value;

Value writeShaderBinary(spirv::Module& module, const llvm::BinaryOperator& operation, spv::Op opcode, Value left,
                        Value right) {
  const spirv::Term first(module, left);
  const spirv::Term second(module, right);
  // Vulkan leaves the remainder of a negative number undefined.
  if (opcode == spv::Op::OpSRem) return (first - first.apply(spv::Op::OpSDiv, second) * second).value();
  if (!left.type.isFloat() || (operation.hasAllowReassoc() && operation.hasAllowContract()))
    return module.emit(opcode, left.type, {left, right});
  const llvm::APFloat* divisor = nullptr;
  const bool isModerate = llvm::PatternMatch::match(operation.getOperand(1), llvm::PatternMatch::m_APFloat(divisor)) &&
                          ilogb(*divisor) < 126;
  if (opcode == spv::Op::OpFDiv && left.type.width() == 32 && !isModerate && !operation.hasAllowReciprocal())
    return spirv::shaderQuotient(module, left, right);
  return first.apply(opcode, second).value();
}

Value writeShaderConversion(spirv::Module& module, const llvm::CastInst& cast, Value source, spirv::Type type) {
  using mangle::Kind;
  const bool isSigned = llvm::isa<llvm::SExtInst, llvm::SIToFPInst, llvm::FPToSIInst>(cast);
  const auto kindOf = [&](spirv::Type one) {
    return one.isFloat() ? Kind::Float : (isSigned ? Kind::Signed : Kind::Unsigned);
  };
  const ir::Manner manner = ir::mannerOf(cast);
  mangle::Suffix suffix{.saturates = manner.saturates};
  if (manner.rounding) suffix.rounding = static_cast<mangle::Rounding>(*manner.rounding);
  return builtins::conversion::convertInShader(module, source, type, kindOf(source.type), kindOf(type), suffix);
}

void checkShaderDecorations(const llvm::Instruction& instruction) {
  if (!ir::isDecorated(instruction)) return;
  for (const ir::RequestedDecoration& request :
       ir::requestedDecorations(instruction.getMetadata(ir::kDecorationsKind), instruction)) {
    if (request.decoration == newer::FPMaxErrorDecorationINTEL)
      throw MissingFeature("SPV_INTEL_fp_max_error (not in Vulkan)");
  }
}

}  // namespace ocl2spv::lower
