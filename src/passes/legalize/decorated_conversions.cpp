// !spirv.Decorations can make a conversion saturate or round another way. Where its integer type is one that SPIR-V
// lacks, other rewrites would replace the instruction and lose that, so the meaning is first spelt out in plain IR.
#include <array>

#include "passes/legalize/passes.h"

namespace ocl2spv::passes::legalize {
namespace {

namespace intrinsic = llvm::Intrinsic;

/// In the order of FPRoundingMode.
constexpr std::array<intrinsic::ID, 4> kRoundings = {intrinsic::rint, intrinsic::trunc, intrinsic::ceil,
                                                     intrinsic::floor};

Value* toInteger(Builder& builder, llvm::CastInst& cast, const Manner& manner) {
  Value* source = cast.getOperand(0);
  if (manner.rounding)
    source = builder.CreateUnaryIntrinsic(kRoundings.at(static_cast<std::size_t>(*manner.rounding)), source);
  if (!manner.saturates) return builder.CreateCast(cast.getOpcode(), source, cast.getType());
  const bool isSigned = cast.getOpcode() == Instruction::FPToSI;
  return builder.CreateIntrinsic(cast.getType(), isSigned ? intrinsic::fptosi_sat : intrinsic::fptoui_sat, source);
}

/// As for OpUConvert, the source counts as unsigned.
Value* narrow(Builder& builder, llvm::CastInst& cast, const Manner& manner) {
  Value* source = cast.getOperand(0);
  if (manner.saturates) {
    Value* most = constantLike(source, llvm::APInt::getLowBitsSet(bitsOf(source), bitsOf(&cast)));
    source = builder.CreateBinaryIntrinsic(intrinsic::umin, source, most);
  }
  return builder.CreateTrunc(source, cast.getType());
}

Value* toFloat(Builder& builder, llvm::CastInst& cast, const Manner& manner) {
  Value* source = cast.getOperand(0);
  if (manner.rounding.value_or(spv::FPRoundingMode::RTE) == spv::FPRoundingMode::RTE) {
    return builder.CreateCast(cast.getOpcode(), source, cast.getType());
  }
  if (bitsOf(source) > kLimbBits) {
    throw notImplemented("the decoration FPRoundingMode on " +
                         (cast.getOpcodeName() + (" from " + spelling(source->getType()))));
  }
  cast.setOperand(0, builder.resize(source, containerBits(bitsOf(source)), cast.getOpcode() == Instruction::SIToFP));
  return &cast;
}

}  // namespace

void spellOutConversions(FunctionJob& job) {
  job.replaceEach(kDecoratedConversions, [&](Instruction& instruction) {
    auto& cast = llvm::cast<llvm::CastInst>(instruction);
    const Manner manner = mannerOf(cast);
    if (cast.getOpcode() == Instruction::Trunc) return narrow(job.builder, cast, manner);
    return cast.getType()->isFPOrFPVectorTy() ? toFloat(job.builder, cast, manner)
                                              : toInteger(job.builder, cast, manner);
  });
}

}  // namespace ocl2spv::passes::legalize
