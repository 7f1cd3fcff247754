// Floating-point intrinsics that OpenCL.std has no single instruction for.
#include <spirv/unified1/spirv.hpp11>

#include <array>
#include <optional>

#include "passes/legalize/float_format.h"
#include "passes/legalize/intrinsics.h"

namespace ocl2spv::passes::legalize {
namespace {

using llvm::APInt;
namespace intrinsic = llvm::Intrinsic;

/// Read as unsigned integers, the members of each class are one range. Looking at the bits also gives the right answer
/// on a device that flushes subnormal numbers to zero.
Value* isInClass(Builder& builder, CallInst& call) {
  const FloatFormat format(call.getArgOperand(0)->getType());
  struct Class {
    std::uint64_t end;
    unsigned positive;
    unsigned negative;
  };
  const std::array<Class, 6> classes = {{{1, llvm::fcPosZero, llvm::fcNegZero},
                                         {format.smallestNormal(), llvm::fcPosSubnormal, llvm::fcNegSubnormal},
                                         {format.infinity(), llvm::fcPosNormal, llvm::fcNegNormal},
                                         {format.infinity() + 1, llvm::fcPosInf, llvm::fcNegInf},
                                         {format.firstQuietNan(), llvm::fcSNan, llvm::fcSNan},
                                         {format.sign(), llvm::fcQNan, llvm::fcQNan}}};
  const std::uint64_t wanted = llvm::cast<ConstantInt>(call.getArgOperand(1))->getZExtValue();
  Value* pattern = builder.asInteger(call.getArgOperand(0));
  Value* result = constantLike(&call, 0);
  std::uint64_t start = 0;
  for (const Class& each : classes) {
    const bool positive = (wanted & each.positive) != 0;
    const bool negative = (wanted & each.negative) != 0;
    if (positive || negative) {
      Value* tested = positive && negative ? builder.lowBits(pattern, format.bits - 1) : pattern;
      Value* distance = builder.CreateSub(tested, constantLike(pattern, positive ? start : start + format.sign()));
      result = builder.bitOr(result, builder.CreateICmpULT(distance, constantLike(pattern, each.end - start)));
    }
    start = each.end;
  }
  return result;
}

/// The lesser or the greater of two arguments that compare equal, with -0 below +0.
Value* mergedBits(Builder& builder, CallInst& call, bool isMinimum) {
  Value* left = builder.asInteger(call.getArgOperand(0));
  Value* right = builder.asInteger(call.getArgOperand(1));
  return builder.CreateBitCast(isMinimum ? builder.CreateOr(left, right) : builder.CreateAnd(left, right),
                               call.getType());
}

/// Unlike fmin and fmax, all four put -0 below +0. minimum and maximum also hand on a NaN.
Value* minimumOrMaximum(Builder& builder, CallInst& call) {
  const intrinsic::ID id = call.getIntrinsicID();
  const bool isMinimum = id == intrinsic::minimum || id == intrinsic::minimumnum;
  Value* left = call.getArgOperand(0);
  Value* right = call.getArgOperand(1);
  Value* prefersLeft = isMinimum ? builder.CreateFCmpOLT(left, right) : builder.CreateFCmpOGT(left, right);
  Value* result = builder.CreateSelect(prefersLeft, left, right);
  Value* tie = mergedBits(builder, call, isMinimum);
  result = builder.CreateSelect(builder.CreateFCmpOEQ(left, right), tie, result);
  if (id == intrinsic::minimumnum || id == intrinsic::maximumnum) {
    return builder.CreateSelect(builder.CreateFCmpUNO(right, right), left, result);
  }
  return builder.CreateSelect(builder.CreateFCmpUNO(left, right), llvm::ConstantFP::getQNaN(call.getType()), result);
}

/// fmin and fmax may give either of two zeros.
bool maySeeBothZeros(const CallInst& call) {
  return !call.hasNoSignedZeros() && llvm::none_of(call.args(), [](const Value* operand) {
    return llvm::isa<Constant>(operand) && llvm::cast<Constant>(operand)->isFiniteNonZeroFP();
  });
}

Value* orderingZeros(Builder& builder, CallInst& call) {
  Value* left = call.getArgOperand(0);
  Value* right = call.getArgOperand(1);
  llvm::FastMathFlags flags = call.getFastMathFlags();
  flags.setNoSignedZeros();
  Value* either = builder.CreateBinaryIntrinsic(call.getIntrinsicID(), left, right, flags);
  Value* tie = mergedBits(builder, call, call.getIntrinsicID() == intrinsic::minnum);
  return builder.CreateSelect(builder.CreateFCmpOEQ(left, right), tie, either);
}

Value* toIntegerSaturated(Builder& builder, CallInst& call) {
  const bool isSigned = call.getIntrinsicID() == intrinsic::fptosi_sat;
  const unsigned bits = bitsOf(&call);
  Value* value = call.getArgOperand(0);
  const APInt least = isSigned ? APInt::getSignedMinValue(bits) : APInt::getMinValue(bits);
  const APInt most = isSigned ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits);
  const auto lastInRange = [&](const APInt& bound) {
    llvm::APFloat rounded(value->getType()->getScalarType()->getFltSemantics());
    rounded.convertFromAPInt(bound, isSigned, llvm::APFloat::rmTowardZero);
    return llvm::ConstantFP::get(value->getType(), rounded);
  };
  Value* result = isSigned ? builder.CreateFPToSI(value, call.getType()) : builder.CreateFPToUI(value, call.getType());
  result = builder.CreateSelect(builder.CreateFCmpOLT(value, lastInRange(least)), constantLike(&call, least), result);
  result = builder.CreateSelect(builder.CreateFCmpOGT(value, lastInRange(most)), constantLike(&call, most), result);
  return builder.CreateSelect(builder.CreateFCmpUNO(value, value), constantLike(&call, 0), result);
}

template <intrinsic::ID kRounding>
Value* roundToInteger(Builder& builder, CallInst& call) {
  return builder.CreateFPToSI(builder.CreateUnaryIntrinsic(kRounding, call.getArgOperand(0)), call.getType());
}

Value* fractionAndExponent(Builder& builder, CallInst& call) {
  Value* value = call.getArgOperand(0);
  const FloatFormat format(value->getType());
  Value* pattern = builder.asInteger(value);
  const auto constant = [&](std::uint64_t number) { return constantLike(pattern, number); };
  Value* magnitude = builder.lowBits(pattern, format.bits - 1);
  Value* isOrdinary = builder.CreateICmpULT(builder.CreateSub(magnitude, constant(1)), constant(format.infinity() - 1));

  // A subnormal number is shifted until its leading bit is where the exponent starts.
  Value* zeros = builder.CreateBinaryIntrinsic(intrinsic::ctlz, magnitude, builder.getFalse());
  Value* shift =
      builder.CreateBinaryIntrinsic(intrinsic::usub_sat, zeros, constant(format.bits - 1 - format.fractionBits));
  Value* normal = builder.CreateShl(magnitude, shift);
  Value* exponent = builder.shiftRight(normal, format.fractionBits);
  exponent = builder.CreateSub(exponent, builder.CreateAdd(shift, constant(format.bias - 1)));
  Value* fraction =
      builder.CreateOr(builder.lowBits(normal, format.fractionBits), (format.bias - 1) * format.smallestNormal());
  fraction = builder.CreateOr(fraction, builder.CreateAnd(pattern, format.sign()));

  fraction = builder.CreateBitCast(builder.CreateSelect(isOrdinary, fraction, pattern), value->getType());
  exponent = builder.CreateSelect(isOrdinary, exponent, constant(0));
  const unsigned exponentBits = call.getType()->getStructElementType(1)->getScalarSizeInBits();
  return builder.aggregate(call.getType(), {fraction, builder.resize(exponent, exponentBits, /*isSigned=*/true)});
}

Value* fractionAndWhole(Builder& builder, CallInst& call) {
  Value* value = call.getArgOperand(0);
  Value* whole = builder.CreateUnaryIntrinsic(intrinsic::trunc, value);
  Value* isWhole = builder.CreateFCmpOEQ(value, whole);  // Infinity is, and must not be subtracted from itself.
  Value* fraction = builder.CreateFSub(value, whole);
  fraction = builder.CreateSelect(isWhole, llvm::ConstantFP::getZero(value->getType()), fraction);
  return builder.aggregate(call.getType(), {builder.CreateCopySign(fraction, value), whole});
}

Value* sineAndCosine(Builder& builder, CallInst& call) {
  Value* angle = call.getArgOperand(0);
  return builder.aggregate(call.getType(), {builder.CreateUnaryIntrinsic(intrinsic::sin, angle),
                                            builder.CreateUnaryIntrinsic(intrinsic::cos, angle)});
}

Value* sineAndCosineOfHalfTurns(Builder& builder, CallInst& call) {
  Value* angle = call.getArgOperand(0);
  return builder.aggregate(call.getType(), {builder.callBuiltin(OpenCLLIB::Sinpi, angle->getType(), angle),
                                            builder.callBuiltin(OpenCLLIB::Cospi, angle->getType(), angle)});
}

Value* canonical(Builder& builder, CallInst& call) {
  return builder.CreateFMul(call.getArgOperand(0), llvm::ConstantFP::get(call.getType(), 1.0));
}

Value* fromHalfBits(Builder& builder, CallInst& call) {
  Value* half = builder.CreateBitCast(call.getArgOperand(0), builder.getHalfTy());
  return builder.CreateFPCast(call.getType()->isBFloatTy() ? builder.CreateFPExt(half, builder.getFloatTy()) : half,
                              call.getType());
}

Value* toHalfBits(Builder& builder, CallInst& call) {
  Value* value = call.getArgOperand(0);
  if (value->getType()->isBFloatTy()) value = builder.CreateFPExt(value, builder.getFloatTy());
  return builder.asInteger(builder.CreateFPCast(value, builder.getHalfTy()));
}

/// OpenCL.std takes exponents of 32 bits. A larger one gives zero or infinity just as the largest of these does, but
/// must keep its parity, which decides the sign of a power.
Value* withIntExponent(Builder& builder, CallInst& call) {
  Value* exponent = call.getArgOperand(1);
  if (const unsigned bits = bitsOf(exponent); bits > 32) {
    Value* parity = builder.lowBits(exponent, 1);
    Value* least = builder.CreateOr(parity, APInt::getSignedMinValue(32).sext(bits));
    Value* most = builder.CreateOr(parity, (APInt::getSignedMaxValue(32) - 1).sext(bits));
    exponent = builder.CreateBinaryIntrinsic(intrinsic::smax, exponent, least);
    exponent = builder.CreateBinaryIntrinsic(intrinsic::smin, exponent, most);
  }
  return builder.CreateIntrinsic(call.getType(), call.getIntrinsicID(),
                                 {call.getArgOperand(0), builder.resize(exponent, 32, /*isSigned=*/true)});
}

/// OpenCL has no floating-point exceptions and always rounds to nearest, so the plain operation is the same.
Value* unconstrained(Builder& builder, CallInst& call) {
  const auto& operation = llvm::cast<llvm::ConstrainedFPIntrinsic>(call);
  const Values operands(llvm::make_range(call.arg_begin(), call.arg_begin() + operation.getNonMetadataArgCount()));
  if (const auto* comparison = llvm::dyn_cast<llvm::ConstrainedFPCmpIntrinsic>(&call)) {
    return builder.CreateFCmp(comparison->getPredicate(), operands[0], operands[1]);
  }
  const auto instruction = [&](unsigned opcode) {
    if (!Instruction::isCast(opcode)) return builder.CreateNAryOp(opcode, operands);
    return builder.CreateCast(static_cast<Instruction::CastOps>(opcode), operands[0], call.getType());
  };
  switch (call.getIntrinsicID()) {
#define CMP_INSTRUCTION(NAME, ARGUMENTS, ROUNDS, ID, NODE)
#define INSTRUCTION(NAME, ARGUMENTS, ROUNDS, ID) \
  case intrinsic::ID: return instruction(Instruction::NAME);
#define FUNCTION(NAME, ARGUMENTS, ROUNDS, ID) \
  case intrinsic::ID: return builder.CreateIntrinsic(call.getType(), intrinsic::NAME, operands);
#include <llvm/IR/ConstrainedOps.def>
    default: throw Refusal(Code::Internal, "LLVM does not list " + call.getCalledOperand()->getName().str());
  }
}

/// SPIR-V for OpenCL gives only conversions a rounding mode.
Value* directed(Builder& builder, CallInst& call) {
  using enum llvm::RoundingMode;
  const llvm::RoundingMode mode = llvm::cast<llvm::ConstrainedFPIntrinsic>(call).getRoundingMode().value_or(Dynamic);
  const auto byMode = [&](auto towardZero, auto upward, auto downward) {
    return mode == TowardZero ? towardZero : mode == TowardPositive ? upward : downward;
  };
  const auto whole = [&] {
    const intrinsic::ID id = byMode(intrinsic::trunc, intrinsic::ceil, intrinsic::floor);
    return builder.CreateUnaryIntrinsic(mode == NearestTiesToAway ? intrinsic::round : id, call.getArgOperand(0));
  };
  std::optional<Instruction::CastOps> opcode;
  switch (call.getIntrinsicID()) {
    case intrinsic::experimental_constrained_rint:
    case intrinsic::experimental_constrained_nearbyint: return whole();
    case intrinsic::experimental_constrained_lrint:
    case intrinsic::experimental_constrained_llrint: return builder.CreateFPToSI(whole(), call.getType());
    case intrinsic::experimental_constrained_frem: return unconstrained(builder, call);  // It is exact.
    case intrinsic::experimental_constrained_sitofp: opcode = Instruction::SIToFP; break;
    case intrinsic::experimental_constrained_uitofp: opcode = Instruction::UIToFP; break;
    case intrinsic::experimental_constrained_fptrunc: opcode = Instruction::FPTrunc; break;
    default: break;
  }
  if (!opcode || mode == NearestTiesToAway) {
    throw notImplemented(
        call.getCalledOperand()->getName().str() + " with " + llvm::convertRoundingModeToStr(mode).value_or("").str(),
        Code::UnsupportedBuiltin);
  }
  // Not folded, which would round to nearest.
  Instruction* cast = builder.Insert(llvm::CastInst::Create(*opcode, call.getArgOperand(0), call.getType()));
  using enum spv::FPRoundingMode;
  decorate(*cast, {{static_cast<std::uint32_t>(spv::Decoration::FPRoundingMode),
                    static_cast<std::uint32_t>(byMode(RTZ, RTP, RTN))}});
  return cast;
}

bool roundsToNearest(const llvm::ConstrainedFPIntrinsic& operation) {
  const llvm::RoundingMode mode = operation.getRoundingMode().value_or(llvm::RoundingMode::Dynamic);
  return mode == llvm::RoundingMode::Dynamic || mode == llvm::RoundingMode::NearestTiesToEven;
}

}  // namespace

Expansion floatingExpansion(llvm::Intrinsic::ID id, const CallInst& call) {
  switch (id) {
    case intrinsic::is_fpclass: return isInClass;
    case intrinsic::minimum:
    case intrinsic::maximum:
    case intrinsic::minimumnum:
    case intrinsic::maximumnum: return minimumOrMaximum;
    case intrinsic::minnum:
    case intrinsic::maxnum: return maySeeBothZeros(call) ? orderingZeros : nullptr;
    case intrinsic::fptosi_sat:
    case intrinsic::fptoui_sat: return toIntegerSaturated;
    case intrinsic::lround:
    case intrinsic::llround: return roundToInteger<intrinsic::round>;
    case intrinsic::lrint:
    case intrinsic::llrint: return roundToInteger<intrinsic::rint>;
    case intrinsic::frexp: return fractionAndExponent;
    case intrinsic::modf: return fractionAndWhole;
    case intrinsic::sincos: return sineAndCosine;
    case intrinsic::sincospi: return sineAndCosineOfHalfTurns;
    case intrinsic::canonicalize: return canonical;
    case versioned::kFromHalfBits: return fromHalfBits;
    case versioned::kToHalfBits: return toHalfBits;
    case intrinsic::ldexp:
    case intrinsic::powi: return bitsOf(call.getArgOperand(1)) == 32 ? nullptr : withIntExponent;
    default: break;
  }
  const auto* constrained = llvm::dyn_cast<llvm::ConstrainedFPIntrinsic>(&call);
  if (constrained == nullptr) return nullptr;
  return roundsToNearest(*constrained) ? unconstrained : directed;
}

}  // namespace ocl2spv::passes::legalize
