// Division and floating-point conversion of integers above 64 bits, written as shifts, sums and comparisons of that
// same width, which can be done limb by limb; and long products, written as loops over their limbs.
#include "passes/legalize/float_format.h"
#include "passes/legalize/passes.h"

namespace ocl2spv::passes::legalize {
namespace {

/// Returns {quotient, remainder}. Each turn of the loop moves one bit from the top of the dividend into the remainder,
/// and one bit of the quotient into the place that this frees.
void defineDivision(Builder& body, Function& helper) {
  helper.removeFnAttr(llvm::Attribute::AlwaysInline);
  Value* dividend = helper.getArg(0);
  Value* divisor = helper.getArg(1);
  const unsigned bits = bitsOf(dividend);
  BasicBlock* entry = body.GetInsertBlock();
  BasicBlock* oneLimb = body.newBlock();
  BasicBlock* loop = body.newBlock();
  BasicBlock* done = body.newBlock();
  body.CreateCondBr(body.CreateIsNull(body.shiftRight(body.CreateOr(dividend, divisor), kLimbBits)), oneLimb, loop);

  body.SetInsertPoint(oneLimb);
  Value* left = body.resize(dividend, kLimbBits);
  Value* right = body.resize(divisor, kLimbBits);
  body.CreateRet(body.aggregate(helper.getReturnType(), {body.resize(body.CreateUDiv(left, right), bits),
                                                         body.resize(body.CreateURem(left, right), bits)}));

  body.SetInsertPoint(loop);
  PHINode* turns = body.CreatePHI(body.getInt32Ty(), 2);
  PHINode* quotient = body.CreatePHI(dividend->getType(), 2);
  PHINode* remainder = body.CreatePHI(dividend->getType(), 2);
  Value* grown = body.CreateOr(body.shiftLeft(remainder, 1), body.shiftRight(quotient, bits - 1));
  Value* fits = body.CreateICmpUGE(grown, divisor);
  Value* nextRemainder = body.CreateSelect(fits, body.CreateSub(grown, divisor), grown);
  Value* nextQuotient = body.CreateOr(body.shiftLeft(quotient, 1), body.resize(fits, bits));
  Value* nextTurns = body.CreateSub(turns, body.getInt32(1));
  body.CreateCondBr(body.CreateIsNull(nextTurns), done, loop);
  turns->addIncoming(body.getInt32(bits), entry);
  turns->addIncoming(nextTurns, loop);
  quotient->addIncoming(dividend, entry);
  quotient->addIncoming(nextQuotient, loop);
  remainder->addIncoming(constantLike(dividend, 0), entry);
  remainder->addIncoming(nextRemainder, loop);

  body.SetInsertPoint(done);
  body.CreateRet(body.aggregate(helper.getReturnType(), {nextQuotient, nextRemainder}));
}

Value* divideUnsigned(Builder& builder, Value* dividend, Value* divisor, bool wantsRemainder) {
  const auto* known = llvm::dyn_cast<ConstantInt>(divisor);
  if (known != nullptr && known->getValue().isPowerOf2()) {
    const unsigned bits = known->getValue().logBase2();
    return wantsRemainder ? builder.lowBits(dividend, bits) : builder.shiftRight(dividend, bits);
  }
  Type* type = dividend->getType();
  // The helper branches on its operands, and a dividend may be poison.
  Value* both = builder.callHelper("divide", llvm::StructType::get(type, type),
                                   {builder.CreateFreeze(dividend), divisor}, defineDivision);
  return builder.CreateExtractValue(both, wantsRemainder ? 1 : 0);
}

Value* divideSigned(Builder& builder, Value* dividend, Value* divisor, bool wantsRemainder) {
  Value* isDividendNegative = builder.CreateIsNeg(dividend);
  Value* isDivisorNegative = builder.CreateIsNeg(divisor);
  Value* left = builder.negateIf(isDividendNegative, dividend);
  Value* right = builder.negateIf(isDivisorNegative, divisor);
  Value* magnitude = divideUnsigned(builder, left, right, wantsRemainder);
  return builder.negateIf(
      wantsRemainder ? isDividendNegative : builder.CreateXor(isDividendNegative, isDivisorNegative), magnitude);
}

/// Adds each limb of one factor times the other to the product, as far as that reaches.
void defineProduct(Builder& body, Function& helper) {
  helper.removeFnAttr(llvm::Attribute::AlwaysInline);
  Type* limb = body.getIntNTy(kLimbBits);
  const unsigned count = bitsOf(helper.getArg(0)) / kLimbBits;
  const llvm::Align alignment(kLimbBits / 8);
  const auto inMemory = [&](Value* number) {
    Value* limbs = addVariable(helper, llvm::ArrayType::get(limb, count), alignment);
    body.CreateAlignedStore(number, limbs, alignment);
    return limbs;
  };
  Value* left = inMemory(helper.getArg(0));
  Value* right = inMemory(helper.getArg(1));
  Value* product = inMemory(constantLike(helper.getArg(0), 0));
  Value* carry = addVariable(helper, limb);
  const auto at = [&](Value* limbs, Value* index) { return body.CreateInBoundsGEP(limb, limbs, index); };
  const auto widened = [&](Value* place) { return body.resize(body.CreateLoad(limb, place), 2 * kLimbBits); };
  body.repeat(body.getInt32(count), [&](Value* row) {
    body.CreateStore(body.getInt64(0), carry);
    Value* factor = widened(at(left, row));
    body.repeat(body.CreateSub(body.getInt32(count), row), [&](Value* column) {
      Value* place = at(product, body.CreateAdd(row, column));
      Value* sum = body.CreateMul(factor, widened(at(right, column)));
      sum = body.CreateAdd(sum, widened(place));
      sum = body.CreateAdd(sum, widened(carry));
      body.CreateStore(body.resize(sum, kLimbBits), place);
      body.CreateStore(body.resize(body.shiftRight(sum, kLimbBits), kLimbBits), carry);
    });
  });
  body.CreateRet(body.CreateAlignedLoad(helper.getReturnType(), product, alignment));
}

Value* multiplyInLoops(Builder& builder, Value* left, Value* right) {
  const unsigned bits = llvm::alignTo(bitsOf(left), kLimbBits);
  const Values factors{builder.resize(left, bits), builder.resize(right, bits)};
  return builder.resize(builder.callHelper("multiply", factors[0]->getType(), factors, defineProduct), bitsOf(left));
}

/// Converts the leading 64 bits and scales the result. Their lowest bit also stands for all that were shifted out,
/// which is enough for the one rounding to be the right one.
Value* unsignedToFloat(Builder& builder, Value* number, Type* type) {
  const unsigned bits = bitsOf(number);
  Value* zeros = builder.resize(builder.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, number, builder.getFalse()), 32);
  Value* excess = builder.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, builder.getInt32(bits - kLimbBits), zeros);
  Value* wideExcess = builder.resize(excess, bits);
  Value* leading = builder.CreateLShr(number, wideExcess);
  Value* isInexact = builder.CreateICmpNE(builder.CreateShl(leading, wideExcess), number);
  Value* limb = builder.CreateOr(builder.resize(leading, kLimbBits), builder.resize(isInexact, kLimbBits));
  return builder.CreateLdexp(builder.CreateUIToFP(limb, type), excess);
}

Value* signedToFloat(Builder& builder, Value* number, Type* type) {
  Value* isNegative = builder.CreateIsNeg(number);
  Value* magnitude = unsignedToFloat(builder, builder.negateIf(isNegative, number), type);
  return builder.CreateSelect(isNegative, builder.CreateFNeg(magnitude), magnitude);
}

/// Serves both signs: a negative value that is in range of an unsigned integer truncates to zero.
Value* floatToInteger(Builder& builder, Value* value, unsigned bits) {
  const FloatFormat format(value->getType());
  Value* pattern = builder.asInteger(value);
  Value* exponent =
      builder.resize(builder.shiftRight(builder.lowBits(pattern, format.bits - 1), format.fractionBits), 32);
  Value* significand = builder.CreateOr(builder.lowBits(pattern, format.fractionBits), format.smallestNormal());
  Value* whole = builder.resize(significand, bits);

  // At this exponent the significand is the integer itself.
  Value* unscaled = builder.getInt32(format.bias + format.fractionBits);
  Value* up = builder.CreateShl(whole, builder.resize(builder.CreateSub(exponent, unscaled), bits));
  Value* down = builder.CreateLShr(whole, builder.resize(builder.CreateSub(unscaled, exponent), bits));
  Value* magnitude = builder.CreateSelect(builder.CreateICmpUGT(exponent, unscaled), up, down);
  Value* isBelowOne = builder.CreateICmpULT(exponent, builder.getInt32(format.bias));
  magnitude = builder.CreateSelect(isBelowOne, constantLike(whole, 0), magnitude);
  return builder.negateIf(builder.CreateIsNeg(pattern), magnitude);
}

Value* expand(Builder& builder, Instruction& instruction) {
  Value* first = instruction.getOperand(0);
  const unsigned opcode = instruction.getOpcode();
  switch (opcode) {
    case Instruction::Mul: return multiplyInLoops(builder, first, instruction.getOperand(1));
    case Instruction::UDiv:
    case Instruction::URem:
      return divideUnsigned(builder, first, instruction.getOperand(1), opcode == Instruction::URem);
    case Instruction::SDiv:
    case Instruction::SRem: return divideSigned(builder, first, instruction.getOperand(1), opcode == Instruction::SRem);
    case Instruction::UIToFP: return unsignedToFloat(builder, first, instruction.getType());
    case Instruction::SIToFP: return signedToFloat(builder, first, instruction.getType());
    default: return floatToInteger(builder, first, bitsOf(&instruction));
  }
}

}  // namespace

void expandWideOperations(FunctionJob& job) {
  job.replaceEach(kWideOperations, [&](Instruction& instruction) { return expand(job.builder, instruction); });
}

}  // namespace ocl2spv::passes::legalize
