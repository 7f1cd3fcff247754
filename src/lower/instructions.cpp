#include "lower/instructions.h"

#include <llvm/IR/Operator.h>

#include "ir/builtin_calls.h"
#include "ir/calls.h"
#include "lower/shader/arithmetic.h"
#include "spirv/operations.h"

namespace ocl2spv::lower {
namespace {

using llvm::cast;
using llvm::Instruction;

Value writeSelect(FunctionWriter& writer, const llvm::SelectInst& select) {
  Value ifTrue = writer.operand(select.getTrueValue());
  Value ifFalse = writer.operand(select.getFalseValue());
  if (ifTrue.type != ifFalse.type) {
    ifTrue = writer.operandAs(select.getTrueValue(), writer.typeOf(select));
    ifFalse = writer.operandAs(select.getFalseValue(), writer.typeOf(select));
  }
  const Value condition = writer.operand(select.getCondition());
  if ((!select.getType()->isTargetExtTy() && !ifTrue.type.isAggregate()) || writer.module().isShader())
    return spirv::select(writer.module(), condition, ifTrue, ifFalse);

  // OpSelect takes no aggregate, image, sampler or event, but OpPhi does.
  spirv::Module& module = writer.module();
  const spirv::Id head = module.currentBlock();
  const spirv::Id side = module.newId();
  const spirv::Id join = module.newId();
  module.emitVoid(spv::Op::OpBranchConditional, {condition, side, join});
  module.beginBlock(side);
  module.emitVoid(spv::Op::OpBranch, {join});
  module.beginBlock(join);
  return module.emit(spv::Op::OpPhi, ifTrue.type, {ifTrue, side, ifFalse, head});
}

spv::FPFastMathModeMask fastMathModeOf(llvm::FastMathFlags flags) {
  using enum spv::FPFastMathModeMask;
  const auto bit = [](bool isSet, spv::FPFastMathModeMask mask) { return isSet ? mask : MaskNone; };
  return bit(flags.noNaNs(), NotNaN) | bit(flags.noInfs(), NotInf) | bit(flags.noSignedZeros(), NSZ) |
         bit(flags.allowReciprocal(), AllowRecip) | bit(flags.isFast(), Fast);
}

}  // namespace

Value writeInstruction(FunctionWriter& writer, const Instruction& instruction) {
  if (instruction.isBinaryOp()) return writeBinary(writer, cast<llvm::BinaryOperator>(instruction));
  switch (instruction.getOpcode()) {
    case Instruction::FNeg:
      return writer.emit(spv::Op::OpFNegate, writer.typeOf(instruction), {writer.operand(instruction.getOperand(0))});
    case Instruction::ICmp:
    case Instruction::FCmp: return writeComparison(writer, cast<llvm::CmpInst>(instruction));
    case Instruction::SExt:
      if (const Value sum =
              writer.module().isShader() ? Value{} : writeIndexSum(writer, cast<llvm::SExtInst>(instruction)))
        return sum;
      [[fallthrough]];
    case Instruction::Trunc:
    case Instruction::ZExt:
    case Instruction::FPTrunc:
    case Instruction::FPExt:
    case Instruction::FPToUI:
    case Instruction::FPToSI:
    case Instruction::UIToFP:
    case Instruction::SIToFP: return writeConversion(writer, cast<llvm::CastInst>(instruction));
    case Instruction::Select: return writeSelect(writer, cast<llvm::SelectInst>(instruction));
    case Instruction::Freeze: return writer.operand(instruction.getOperand(0));  // It has been made defined.
    case Instruction::ExtractElement:
    case Instruction::InsertElement: return writeLaneAccess(writer, instruction);
    case Instruction::ShuffleVector: return writeShuffle(writer, cast<llvm::ShuffleVectorInst>(instruction));
    case Instruction::ExtractValue:
    case Instruction::InsertValue: return writeMemberAccess(writer, instruction);
    case Instruction::Alloca: return writeAlloca(writer, cast<llvm::AllocaInst>(instruction));
    case Instruction::Load: return writeLoad(writer, cast<llvm::LoadInst>(instruction));
    case Instruction::Store: writeStore(writer, cast<llvm::StoreInst>(instruction)); return {};
    case Instruction::AtomicRMW:
    case Instruction::AtomicCmpXchg:
    case Instruction::Fence: return writeAtomic(writer, instruction);
    case Instruction::Call: return writeCall(writer, cast<llvm::CallInst>(instruction));
    default: return writeAddressOperation(writer.context(), writer, cast<llvm::Operator>(instruction));
  }
}

bool isSquareRoot(const Instruction& instruction) {
  const llvm::Function* callee = ir::calleeOf(&instruction);
  return callee != nullptr && isBuiltin(*callee) && extendedOf(*callee) == OpenCLLIB::Sqrt;
}

/// Without the extension, only the option of clBuildProgram can ask for it.
bool statesCorrectRounding(Context& context, const Instruction& instruction) {
  return context.options.correctlyRoundedDivideSqrt && instruction.getType()->getScalarType()->isFloatTy() &&
         context.module.rules().grantsCapability(newer::RoundedDivideSqrtINTEL) &&
         (instruction.getOpcode() == Instruction::FDiv || isSquareRoot(instruction));
}

void decorateResult(FunctionWriter& writer, const Instruction& instruction, Value result) {
  if (writer.module().isShader()) return checkShaderDecorations(instruction);
  Decorations& decorations = writer.context().decorations;
  const auto* alloca = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
  // frem ends in an extended instruction, which takes no fast-math mode before SPIR-V 1.6.
  const bool hasFlags = instruction.isBinaryOp() && instruction.getOpcode() != Instruction::FRem &&
                        (llvm::isa<llvm::FPMathOperator>(instruction) ? instruction.getFastMathFlags().any()
                                                                      : instruction.hasPoisonGeneratingFlags());
  const bool isRounded = statesCorrectRounding(writer.context(), instruction);
  if (alloca == nullptr && !hasFlags && !isRounded && !decorations.areRequested(instruction)) return;

  // A half that is kept as bits has been rounded as the decoration says.
  if (llvm::isa<llvm::FPTruncInst>(instruction) && result.type.isInteger()) return;

  Decorator decorator = decorations.begin(result, instruction);
  if (alloca != nullptr) decorator.addAlignment(alloca->getAlign());
  if (isRounded) {
    writer.module().require(newer::RoundedDivideSqrtINTEL);
    decorator.add(spv::Decoration::FPRoundingMode, spv::FPRoundingMode::RTE);
  }
  if (!hasFlags) return;
  if (result.type.isFloat()) {
    const spv::FPFastMathModeMask mode = fastMathModeOf(instruction.getFastMathFlags());
    if (mode != spv::FPFastMathModeMask::MaskNone) decorator.add(spv::Decoration::FPFastMathMode, mode);
  } else if (llvm::isa<llvm::OverflowingBinaryOperator>(instruction) &&
             writer.context().wrapHints.areSafeOn(instruction)) {
    if (instruction.hasNoSignedWrap()) decorator.addWrapHint(spv::Decoration::NoSignedWrap);
    if (instruction.hasNoUnsignedWrap()) decorator.addWrapHint(spv::Decoration::NoUnsignedWrap);
  }
}

}  // namespace ocl2spv::lower
