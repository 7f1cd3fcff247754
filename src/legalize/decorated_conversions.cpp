// !spirv.Decorations can make a conversion saturate or round another way. Where its integer type is one that SPIR-V
// lacks, other rewrites would replace the instruction and lose that, so the meaning is first spelt out in plain IR.
#include <llvm/IR/Metadata.h>
#include <spirv/unified1/spirv.hpp11>

#include <array>
#include <optional>

#include "legalize/limits.h"
#include "legalize/rewrites.h"
#include "support/refusal.h"

namespace ocl2spv::legalize {
namespace {

using llvm::Instruction;
using llvm::Value;
namespace intrinsic = llvm::Intrinsic;

constexpr std::uint64_t kSaturatedConversion = static_cast<std::uint64_t>(spv::Decoration::SaturatedConversion);
constexpr std::uint64_t kRoundingMode = static_cast<std::uint64_t>(spv::Decoration::FPRoundingMode);
/// In the order of FPRoundingMode.
constexpr std::array<intrinsic::ID, 4> kRoundings = {intrinsic::rint, intrinsic::trunc, intrinsic::ceil,
                                                     intrinsic::floor};

struct Manner {
  bool saturates = false;
  std::optional<intrinsic::ID> rounding;
};

/// The audit has checked the list's form.
Manner mannerOf(const llvm::MDNode& decorations) {
  Manner manner;
  for (const llvm::Metadata* entry : decorations.operands()) {
    const auto number = [&](unsigned index) {
      return llvm::mdconst::extract<llvm::ConstantInt>(llvm::cast<llvm::MDNode>(entry)->getOperand(index))
          ->getZExtValue();
    };
    if (number(0) == kSaturatedConversion) manner.saturates = true;
    if (number(0) == kRoundingMode && !manner.rounding) manner.rounding = kRoundings.at(number(1));
  }
  return manner;
}

Value* toInteger(Builder& builder, llvm::CastInst& cast, const Manner& manner) {
  Value* source = cast.getOperand(0);
  if (manner.rounding) source = builder.CreateUnaryIntrinsic(*manner.rounding, source);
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
  if (manner.rounding.value_or(intrinsic::rint) == intrinsic::rint) {
    return builder.CreateCast(cast.getOpcode(), source, cast.getType());
  }
  if (bitsOf(source) > kLimbBits) {
    throw Refusal(Code::UnsupportedConstruct, "ocl2spv does not implement the decoration FPRoundingMode on " +
                                                  (cast.getOpcodeName() + (" from " + spelling(source->getType()))));
  }
  cast.setOperand(0, builder.resize(source, containerBits(bitsOf(source)), cast.getOpcode() == Instruction::SIToFP));
  return &cast;
}

}  // namespace

void spellOutConversions(Job& job) {
  job.replaceEach(kDecoratedConversions, [&](Instruction& instruction) {
    auto& cast = llvm::cast<llvm::CastInst>(instruction);
    const Manner manner = mannerOf(*cast.getMetadata(kDecorationsKind));
    if (cast.getOpcode() == Instruction::Trunc) return narrow(job.builder, cast, manner);
    return cast.getType()->isFPOrFPVectorTy() ? toFloat(job.builder, cast, manner)
                                              : toInteger(job.builder, cast, manner);
  });
}

}  // namespace ocl2spv::legalize
