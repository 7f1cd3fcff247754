// Integer intrinsics that SPIR-V has no instruction for, and those that it has only at its own widths.

#include <algorithm>
#include <bit>

#include "passes/legalize/intrinsics.h"
#include "passes/legalize/scan.h"

namespace ocl2spv::passes::legalize {
namespace {

using llvm::APInt;
namespace intrinsic = llvm::Intrinsic;

Value* absolute(Builder& builder, CallInst& call) {
  return builder.negateIf(builder.CreateIsNeg(call.getArgOperand(0)), call.getArgOperand(0));
}

Value* nativeAbsolute(Builder& builder, CallInst& call) {
  return builder.callBuiltin(OpenCLLIB::SAbs, call.getType(), call.getArgOperand(0));
}

Value* minOrMax(Builder& builder, CallInst& call) {
  const auto& choice = llvm::cast<llvm::MinMaxIntrinsic>(call);
  Value* prefersLeft = builder.CreateICmp(choice.getPredicate(), choice.getLHS(), choice.getRHS());
  return builder.CreateSelect(prefersLeft, choice.getLHS(), choice.getRHS());
}

Value* threeWayCompare(Builder& builder, CallInst& call) {
  const auto& comparison = llvm::cast<llvm::CmpIntrinsic>(call);
  Value* isGreater = builder.CreateICmp(comparison.getGTPredicate(), comparison.getLHS(), comparison.getRHS());
  Value* isLess = builder.CreateICmp(comparison.getLTPredicate(), comparison.getLHS(), comparison.getRHS());
  Value* above = builder.resize(isGreater, bitsOf(&call));
  return builder.CreateSub(above, builder.resize(isLess, bitsOf(&call)));
}

Value* productOverflows(Builder& builder, Value* left, Value* right, Value* product, bool isSigned) {
  const unsigned bits = bitsOf(product);
  if (isNumberWidth(bits)) {
    Value* high = builder.multiplyHigh(left, right, isSigned);
    if (!isSigned) return builder.CreateIsNotNull(high);
    // The high half must be 0 or -1, and have the product's sign. That sign is not spread, for the quirk negated-sign.
    Value* one = constantLike(high, 1);
    Value* isLarge = builder.CreateICmpUGT(builder.CreateAdd(high, one), one);
    return builder.CreateOr(isLarge, builder.CreateIsNeg(builder.CreateXor(high, product)));
  }
  Value* wideLeft = builder.resize(left, 2 * bits, isSigned);
  Value* exact = builder.CreateMul(wideLeft, builder.resize(right, 2 * bits, isSigned));
  return builder.CreateICmpNE(exact, builder.resize(product, 2 * bits, isSigned));
}

Value* overflows(Builder& builder, const llvm::BinaryOpIntrinsic& operation, Value* wrapped) {
  Value* left = operation.getLHS();
  Value* right = operation.getRHS();
  const Instruction::BinaryOps opcode = operation.getBinaryOp();
  if (opcode == Instruction::Mul) return productOverflows(builder, left, right, wrapped, operation.isSigned());
  if (!operation.isSigned()) {
    return opcode == Instruction::Add ? builder.CreateICmpULT(wrapped, left) : builder.CreateICmpULT(left, right);
  }
  // A sum overflows if its sign differs from that of both terms; a difference is such a sum, read backwards.
  Value* signChanged = builder.CreateXor(wrapped, left);
  Value* couldOverflow = builder.CreateXor(opcode == Instruction::Add ? wrapped : left, right);
  return builder.CreateIsNeg(builder.CreateAnd(signChanged, couldOverflow));
}

Value* withOverflow(Builder& builder, CallInst& call) {
  const auto& operation = llvm::cast<llvm::BinaryOpIntrinsic>(call);
  Value* wrapped = builder.CreateBinOp(operation.getBinaryOp(), operation.getLHS(), operation.getRHS());
  return builder.aggregate(call.getType(), {wrapped, overflows(builder, operation, wrapped)});
}

Value* productWithSpreadSign(Builder& builder, CallInst& call) {
  Value* low = builder.CreateMul(call.getArgOperand(0), call.getArgOperand(1));
  Value* high = builder.multiplyHigh(call.getArgOperand(0), call.getArgOperand(1), /*isSigned=*/true);
  return builder.aggregate(call.getType(), {low, builder.CreateICmpNE(high, builder.CreateAShr(low, bitsOf(low) - 1))});
}

/// The signed number that lies furthest from zero on the side of `value`.
Value* signedBound(Builder& builder, Value* value) {
  const unsigned bits = bitsOf(value);
  return builder.CreateSelect(builder.CreateIsNeg(value), constantLike(value, APInt::getSignedMinValue(bits)),
                              constantLike(value, APInt::getSignedMaxValue(bits)));
}

Value* saturating(Builder& builder, CallInst& call) {
  const auto& operation = llvm::cast<llvm::BinaryOpIntrinsic>(call);
  Value* wrapped = builder.CreateBinOp(operation.getBinaryOp(), operation.getLHS(), operation.getRHS());
  Value* bound =
      operation.getBinaryOp() == Instruction::Add ? Constant::getAllOnesValue(call.getType()) : constantLike(&call, 0);
  if (operation.isSigned()) bound = signedBound(builder, operation.getLHS());
  return builder.CreateSelect(overflows(builder, operation, wrapped), bound, wrapped);
}

Value* saturatingShift(Builder& builder, CallInst& call) {
  const bool isSigned = call.getIntrinsicID() == intrinsic::sshl_sat;
  Value* value = call.getArgOperand(0);
  Value* amount = call.getArgOperand(1);
  Value* shifted = builder.CreateShl(value, amount);
  Value* restored = isSigned ? builder.CreateAShr(shifted, amount) : builder.CreateLShr(shifted, amount);
  Value* bound = isSigned ? signedBound(builder, value) : Constant::getAllOnesValue(call.getType());
  return builder.CreateSelect(builder.CreateICmpEQ(restored, value), shifted, bound);
}

/// The lowering writes these itself. Hashes have so many that their expansion would be a sixth of a module's memory.
bool isPlainFunnel(const CallInst& call) {
  const auto* amount = llvm::dyn_cast<ConstantInt>(call.getArgOperand(2));
  return call.getArgOperand(0) == call.getArgOperand(1) ||
         (amount != nullptr && !amount->isZero() && amount->getValue().ult(bitsOf(&call)));
}

Value* funnelShift(Builder& builder, CallInst& call) {
  const bool isLeft = call.getIntrinsicID() == intrinsic::fshl;
  const unsigned bits = bitsOf(&call);
  Value* own = call.getArgOperand(isLeft ? 0 : 1);
  Value* other = call.getArgOperand(isLeft ? 1 : 0);
  if (bits == 1) return own;
  Value* amount = call.getArgOperand(2);
  amount = std::has_single_bit(bits) ? builder.CreateAnd(amount, bits - 1)
                                     : builder.CreateURem(amount, constantLike(amount, bits));
  const auto forwards = isLeft ? Instruction::Shl : Instruction::LShr;
  const auto backwards = isLeft ? Instruction::LShr : Instruction::Shl;
  Value* shifted = builder.CreateBinOp(forwards, own, amount);
  const auto* known = llvm::dyn_cast<ConstantInt>(amount);
  if (known != nullptr && !known->isZero()) {
    return builder.CreateOr(shifted,
                            builder.CreateBinOp(backwards, other, constantLike(own, bits - known->getZExtValue())));
  }
  // In two steps, because a shift by the whole width is undefined.
  Value* byOne = builder.CreateBinOp(backwards, other, constantLike(own, 1));
  Value* rest = builder.CreateSub(constantLike(own, bits - 1), amount);
  return builder.CreateOr(shifted, builder.CreateBinOp(backwards, byOne, rest));
}

/// Swaps halves, then quarters, and so on down to bytes or bits.
Value* reverse(Builder& builder, CallInst& call) {
  const unsigned unit = call.getIntrinsicID() == intrinsic::bswap ? 8 : 1;
  const unsigned padded = containerBits(bitsOf(&call));
  Value* value = builder.resize(call.getArgOperand(0), padded);
  for (unsigned step = padded / 2; step >= unit; step /= 2) {
    const APInt lowerHalves = APInt::getSplat(padded, APInt::getLowBitsSet(2 * step, step));
    Value* up = builder.shiftLeft(builder.CreateAnd(value, lowerHalves), step);
    value = builder.CreateOr(up, builder.CreateAnd(builder.shiftRight(value, step), lowerHalves));
  }
  return builder.resize(builder.shiftRight(value, padded - bitsOf(&call)), bitsOf(&call));
}

/// Counts in pieces of a width that SPIR-V has. For ctlz and cttz, the last piece visited that is not zero decides.
Value* countBits(Builder& builder, CallInst& call) {
  const intrinsic::ID id = call.getIntrinsicID();
  const unsigned bits = bitsOf(&call);
  const unsigned pieceBits = containerBits(std::min(bits, kLimbBits));
  const unsigned pieces = llvm::divideCeil(bits, pieceBits);
  Value* count = ConstantInt::get(call.getType()->getWithNewBitWidth(pieceBits), id == intrinsic::ctpop ? 0 : bits);
  for (unsigned i = 0; i < pieces; ++i) {
    const unsigned position = (id == intrinsic::cttz ? pieces - 1 - i : i) * pieceBits;
    Value* piece = builder.resize(builder.shiftRight(call.getArgOperand(0), position), pieceBits);
    if (id == intrinsic::ctpop) {
      count = builder.add(count, builder.CreateUnaryIntrinsic(id, piece));
      continue;
    }
    // Negative, and so wrapping, where the top piece has more bits than the number.
    const std::uint64_t skipped = id == intrinsic::cttz ? position : std::uint64_t{bits} - position - pieceBits;
    Value* zeros =
        builder.add(builder.CreateBinaryIntrinsic(id, piece, builder.getFalse()), constantLike(piece, skipped));
    count = builder.CreateSelect(builder.CreateIsNull(piece), count, zeros);
  }
  return builder.resize(count, bits);
}

Value* carrylessMultiply(Builder& builder, CallInst& call) {
  Value* product = constantLike(&call, 0);
  for (unsigned bit = 0; bit < bitsOf(&call); ++bit) {
    Value* power = builder.CreateAnd(call.getArgOperand(1), APInt::getOneBitSet(bitsOf(&call), bit));
    product = builder.CreateXor(product, builder.CreateMul(call.getArgOperand(0), power));
  }
  return product;
}

/// pdep spreads the low bits of a number to where the mask has ones, and pext gathers them from there.
Value* moveBitsByMask(Builder& builder, CallInst& call) {
  Value* result = constantLike(&call, 0);
  Value* onesBelow = result;
  for (unsigned bit = 0; bit < bitsOf(&call); ++bit) {
    Value* from = onesBelow;
    Value* to = constantLike(&call, bit);
    Value* isChosen = builder.CreateAnd(builder.shiftRight(call.getArgOperand(1), bit), 1);
    if (call.getIntrinsicID() == versioned::kExtractBits) std::swap(from, to);
    Value* moved = builder.CreateAnd(builder.CreateLShr(call.getArgOperand(0), from), isChosen);
    result = builder.CreateOr(result, builder.CreateShl(moved, to));
    onesBelow = builder.add(onesBelow, isChosen);
  }
  return result;
}

}  // namespace

Expansion integerExpansion(llvm::Intrinsic::ID id, const CallInst& call, const target::Rules& rules) {
  using namespace llvm::Intrinsic;
  const auto unlessLowered = [&](Expansion expansion) { return isNumberWidth(bitsOf(&call)) ? nullptr : expansion; };
  switch (id) {
    case intrinsic::abs: return rules.has("signed-abs") || !isNumberWidth(bitsOf(&call)) ? absolute : nativeAbsolute;
    case smin:
    case smax:
    case umin:
    case umax: return unlessLowered(minOrMax);
    case sadd_sat:
    case uadd_sat:
    case ssub_sat:
    case usub_sat: return unlessLowered(saturating);
    case ctlz:
    case cttz:
    case ctpop: return unlessLowered(countBits);
    case fshl:
    case fshr: return isPlainFunnel(call) ? unlessLowered(funnelShift) : funnelShift;
    case scmp:
    case ucmp: return threeWayCompare;
    case sadd_with_overflow:
    case uadd_with_overflow:
    case ssub_with_overflow:
    case usub_with_overflow:
    case umul_with_overflow: return withOverflow;
    case smul_with_overflow:
      return rules.has("negated-sign") || !isNumberWidth(bitsOf(call.getOperand(0))) ? withOverflow
                                                                                     : productWithSpreadSign;
    case sshl_sat:
    case ushl_sat: return saturatingShift;
    case bswap:
    case bitreverse: return reverse;
    case clmul: return bitsOf(&call) <= 2 * kLimbBits ? carrylessMultiply : nullptr;
    case versioned::kDepositBits:
    case versioned::kExtractBits: return bitsOf(&call) <= 2 * kLimbBits ? moveBitsByMask : nullptr;
    default: return nullptr;
  }
}

}  // namespace ocl2spv::passes::legalize
