#include "passes/legalize/limbs.h"

#include <algorithm>

namespace ocl2spv::passes::legalize::limbs {
namespace {

/// Adds `addend` to `limb`. If `carry` is wanted, adds to it the 1 that does not fit.
void accumulate(Builder& builder, Value*& limb, Value* addend, Value** carry) {
  const bool mayOverflow = !isZero(limb) && !isZero(addend);
  limb = builder.add(limb, addend);
  if (carry == nullptr || !mayOverflow) return;
  *carry = builder.add(*carry, builder.resize(builder.CreateICmpULT(limb, addend), kLimbBits));
}

/// Moves every limb towards the front by `amount` / 64 places, bringing in `filler` at the back.
Values moveLimbs(Builder& builder, Values number, Value* amount, Value* filler) {
  const std::size_t count = number.size();
  if (const auto* known = llvm::dyn_cast<ConstantInt>(amount)) {
    number.erase(number.begin(), number.begin() + std::min<std::uint64_t>(known->getZExtValue() / kLimbBits, count));
    number.resize(count, filler);
    return number;
  }
  for (std::size_t places = 1; places < count; places *= 2) {
    Value* moves = builder.CreateIsNotNull(builder.CreateAnd(amount, places * kLimbBits));
    for (std::size_t i = 0; i < count; ++i) {
      number[i] = builder.CreateSelect(moves, i + places < count ? number[i + places] : filler, number[i]);
    }
  }
  return number;
}

/// Shifts `limb` by `amount` % 64 bits, bringing in those of `neighbour`.
Value* funnel(Builder& builder, Value* limb, Value* neighbour, Value* amount, bool isLeft) {
  if (const auto* known = llvm::dyn_cast<ConstantInt>(amount)) {
    const unsigned bits = known->getZExtValue() % kLimbBits;
    Value* own = isLeft ? builder.shiftLeft(limb, bits) : builder.shiftRight(limb, bits);
    const unsigned rest = kLimbBits - bits;
    return builder.bitOr(own, isLeft ? builder.shiftRight(neighbour, rest) : builder.shiftLeft(neighbour, rest));
  }
  const auto forwards = isLeft ? Instruction::Shl : Instruction::LShr;
  const auto backwards = isLeft ? Instruction::LShr : Instruction::Shl;
  Value* bits = builder.CreateAnd(amount, kLimbBits - 1);
  Value* own = builder.CreateBinOp(forwards, limb, bits);
  if (isZero(neighbour)) return own;
  // In two steps, because a shift by 64 is undefined.
  Value* byOne = builder.CreateBinOp(backwards, neighbour, constantLike(limb, 1));
  return builder.CreateOr(own, builder.CreateBinOp(backwards, byOne, builder.CreateXor(bits, kLimbBits - 1)));
}

/// Shifts towards the front of `number`.
Values shift(Builder& builder, const Values& number, Value* amount, Value* filler, bool isLeft) {
  Values moved = moveLimbs(builder, number, amount, filler);
  for (std::size_t i = 0; i < moved.size(); ++i) {
    moved[i] = funnel(builder, moved[i], i + 1 < moved.size() ? moved[i + 1] : filler, amount, isLeft);
  }
  return moved;
}

}  // namespace

Values add(Builder& builder, const Values& left, const Values& right) {
  Values sum = left;
  Value* carry = constantLike(left[0], 0);
  for (std::size_t i = 0; i < sum.size(); ++i) {
    Value* next = constantLike(carry, 0);
    Value** wanted = i + 1 < sum.size() ? &next : nullptr;
    accumulate(builder, sum[i], right[i], wanted);
    accumulate(builder, sum[i], carry, wanted);
    carry = next;
  }
  return sum;
}

Values subtract(Builder& builder, const Values& left, const Values& right) {
  Values difference;
  Value* borrow = builder.getFalse();
  for (std::size_t i = 0; i < left.size(); ++i) {
    Value* limb = builder.CreateSub(left[i], right[i]);
    difference.push_back(i == 0 ? limb : builder.CreateSub(limb, builder.resize(borrow, kLimbBits)));
    if (i + 1 == left.size()) break;
    Value* isLess = builder.CreateICmpULT(left[i], right[i]);
    borrow = i == 0 ? isLess : builder.CreateSelect(builder.CreateIsNull(limb), borrow, isLess);
  }
  return difference;
}

/// Long multiplication. A limb, a carry and the product of two limbs always fit in two limbs together.
Values multiply(Builder& builder, const Values& left, const Values& right) {
  Value* zero = constantLike(left[0], 0);
  Values product(left.size(), zero);
  for (std::size_t row = 0; row < left.size(); ++row) {
    Value* carry = zero;
    for (std::size_t column = row; column < left.size(); ++column) {
      Value* factor = right[column - row];
      const bool vanishes = isZero(left[row]) || isZero(factor);
      const bool isTop = column + 1 == left.size();
      Value* high = vanishes || isTop ? zero : builder.multiplyHigh(left[row], factor);
      Value** wanted = isTop ? nullptr : &high;
      accumulate(builder, product[column], vanishes ? zero : builder.CreateMul(left[row], factor), wanted);
      accumulate(builder, product[column], carry, wanted);
      carry = high;
    }
  }
  return product;
}

Values shiftLeft(Builder& builder, const Values& number, Value* amount) {
  if (number.size() == 1) return {builder.CreateShl(number[0], amount)};
  Values shifted = shift(builder, Values(llvm::reverse(number)), amount, constantLike(amount, 0), /*isLeft=*/true);
  std::ranges::reverse(shifted);
  return shifted;
}

Values shiftRight(Builder& builder, const Values& number, Value* amount, bool isSigned) {
  if (number.size() > 1) return shift(builder, number, amount, extension(builder, number, isSigned), /*isLeft=*/false);
  return {isSigned ? builder.CreateAShr(number[0], amount) : builder.CreateLShr(number[0], amount)};
}

Value* compare(Builder& builder, llvm::CmpInst::Predicate predicate, const Values& left, const Values& right) {
  Value* result = nullptr;
  for (std::size_t i = 0; i < left.size(); ++i) {
    // Only the top limb has a sign, and the highest limb that differs decides.
    const auto onLimb = i + 1 < left.size() ? llvm::ICmpInst::getUnsignedPredicate(predicate) : predicate;
    Value* here = builder.CreateICmp(onLimb, left[i], right[i]);
    if (i == 0) {
      result = here;
    } else if (llvm::ICmpInst::isEquality(predicate)) {
      result = predicate == llvm::CmpInst::ICMP_EQ ? builder.CreateAnd(result, here) : builder.CreateOr(result, here);
    } else {
      result = builder.CreateSelect(builder.CreateICmpEQ(left[i], right[i]), result, here);
    }
  }
  return result;
}

Value* extension(Builder& builder, const Values& number, bool isSigned) {
  return isSigned ? builder.CreateAShr(number.back(), bitsOf(number.back()) - 1) : constantLike(number.back(), 0);
}

}  // namespace ocl2spv::passes::legalize::limbs
