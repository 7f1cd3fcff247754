// No SPIR-V extension of Khronos computes with bfloat, so it is widened to float, which it is the upper half of. So is
// a half on a device without cl_khr_fp16; its conversions to and from other floats stay, for the lowering.
//
// A float has more than twice the digits, so rounding a sum, product, quotient or root twice does no harm. Where it
// would, the first rounding is to odd: an inexact float gets its last bit set, and so is never taken for a tie.

#include <bit>
#include <limits>

#include "passes/legalize/passes.h"

namespace ocl2spv::passes::legalize {
namespace {

using spv::FPRoundingMode;
namespace intrinsic = llvm::Intrinsic;

class ShortFloats {
 public:
  ShortFloats(FunctionJob& job, const Instruction& instruction)
      : builder_(job.builder), rules_(job.rules), type_(instruction.getType()->getScalarType()) {}

  Value* rewrite(Instruction& instruction) {
    if (instruction.isAtomic()) return atomic(instruction);
    if (auto* cast = llvm::dyn_cast<llvm::CastInst>(&instruction)) return convert(*cast);
    if (auto* call = llvm::dyn_cast<CallInst>(&instruction)) return apply(*call);
    Value* first = instruction.getOperand(0);
    if (instruction.getOpcode() == Instruction::FNeg)
      return fromBits(builder_.CreateXor(builder_.asInteger(first), kSign));
    Value* left = widen(first);
    Value* right = widen(instruction.getOperand(1));
    if (const auto* comparison = llvm::dyn_cast<llvm::FCmpInst>(&instruction))
      return builder_.CreateFCmp(comparison->getPredicate(), left, right);
    return round(builder_.CreateNAryOp(instruction.getOpcode(), {left, right}));
  }

 private:
  static constexpr std::uint64_t kSign = 0x8000;
  static constexpr unsigned kFloatDigits = 24;

  Type* floatsLike(const Value* model) { return model->getType()->getWithNewType(builder_.getFloatTy()); }
  Value* magnitude(Value* value) { return builder_.CreateUnaryIntrinsic(intrinsic::fabs, value); }
  Value* fromBits(Value* bits) { return builder_.CreateBitCast(bits, bits->getType()->getWithNewType(type_)); }

  /// Any other value stays as it is.
  Value* widen(Value* value) {
    if (value->getType()->getScalarType()->isHalfTy()) return builder_.CreateFPExt(value, floatsLike(value));
    if (!value->getType()->getScalarType()->isBFloatTy()) return value;
    return builder_.CreateBitCast(builder_.CreateShl(builder_.resize(builder_.asInteger(value), 32), 16),
                                  floatsLike(value));
  }

  /// Takes a float or its bits.
  Value* round(Value* value, FPRoundingMode mode = FPRoundingMode::RTE) {
    if (!type_->isHalfTy()) return roundToBfloat(value, mode);
    Instruction* half = builder_.Insert(new llvm::FPTruncInst(builder_.CreateBitCast(value, floatsLike(value)),
                                                              value->getType()->getWithNewType(type_)));
    if (mode != FPRoundingMode::RTE)
      decorate(*half,
               {{static_cast<std::uint32_t>(spv::Decoration::FPRoundingMode), static_cast<std::uint32_t>(mode)}});
    return half;
  }

  Value* roundToBfloat(Value* value, FPRoundingMode mode) {
    Value* bits = builder_.asInteger(value);
    const auto constant = [&](std::uint64_t number) { return constantLike(bits, number); };
    Value* upper = builder_.shiftRight(bits, 16);
    Value* bias = constant(0);
    if (mode == FPRoundingMode::RTE) {
      bias = builder_.CreateAdd(builder_.lowBits(upper, 1), constant(0x7fff));
    } else if (mode != FPRoundingMode::RTZ) {
      Value* growsAway = mode == FPRoundingMode::RTN ? builder_.CreateIsNeg(bits) : builder_.CreateIsNotNeg(bits);
      bias = builder_.CreateSelect(growsAway, constant(0xffff), bias);
    }
    Value* rounded = builder_.shiftRight(builder_.add(bits, bias), 16);
    Value* quiet = builder_.CreateOr(upper, 0x40);
    Value* isNan = builder_.CreateICmpUGT(builder_.lowBits(bits, 31), constant(0x7f80'0000));
    return fromBits(builder_.resize(builder_.CreateSelect(isNan, quiet, rounded), 16));
  }

  /// The bits of the float that rounding to odd gives. `excess` has the sign of the exact value minus `nearest`.
  Value* toOdd(Value* nearest, Value* excess) {
    Value* bits = builder_.asInteger(nearest);
    Value* isInexact = builder_.CreateFCmpONE(excess, llvm::ConstantFP::getZero(excess->getType()));
    Value* isNegative = builder_.CreateIsNeg(bits);
    Value* turnsBack = builder_.CreateXor(isNegative, builder_.CreateIsNeg(builder_.asInteger(excess)));
    Value* towardZero = builder_.CreateSub(bits, builder_.resize(turnsBack, 32));
    return builder_.CreateSelect(isInexact, builder_.CreateOr(towardZero, 1), bits);
  }

  /// Clears the low bits of `mask`. Adding it to them carries into the last bit that is kept, unless they are all zero.
  Value* dropToOdd(Value* bits, Value* mask) {
    Value* sticky = builder_.CreateOr(bits, builder_.CreateAdd(builder_.CreateAnd(bits, mask), mask));
    return builder_.CreateAnd(sticky, builder_.CreateNot(mask));
  }

  /// A float that the integer's magnitude rounds to odd to, with its sign.
  Value* integerToOdd(Value* integer, bool isSigned) {
    const unsigned width = bitsOf(integer);
    // A larger one is beyond all halves, however it is rounded.
    if (width <= kFloatDigits || type_->isHalfTy())
      return builder_.CreateCast(isSigned ? Instruction::SIToFP : Instruction::UIToFP, integer, floatsLike(integer));
    Value* isNegative = isSigned ? builder_.CreateIsNeg(integer) : nullptr;
    Value* size = isSigned ? builder_.negateIf(isNegative, integer) : integer;
    Value* zeros = builder_.CreateBinaryIntrinsic(intrinsic::ctlz, size, builder_.getFalse());
    Value* lost = builder_.CreateBinaryIntrinsic(intrinsic::usub_sat, constantLike(size, width - kFloatDigits), zeros);
    Value* mask = builder_.CreateSub(builder_.CreateShl(constantLike(size, 1), lost), constantLike(size, 1));
    Value* exact = builder_.CreateUIToFP(dropToOdd(size, mask), floatsLike(size));
    return isSigned ? builder_.CreateSelect(isNegative, builder_.CreateFNeg(exact), exact) : exact;
  }

  /// Works on the bits, so that no conversion has to be undone to see what it has lost.
  Value* doubleToOdd(Value* value) {
    Value* bits = builder_.asInteger(value);
    const auto constant = [&](double number) { return constantLike(bits, std::bit_cast<std::uint64_t>(number)); };
    // Ten digits are enough, and between these bounds a float holds them. What lies past a bound rounds as it does.
    Value* size = builder_.lowBits(bits, 63);
    Value* odd = dropToOdd(size, constantLike(bits, (std::uint64_t{1} << 43) - 1));
    Value* raised = builder_.CreateBinaryIntrinsic(intrinsic::umax, odd, constant(0x1p-140));
    Value* bounded = builder_.CreateBinaryIntrinsic(intrinsic::umin, raised, constant(0x1.ff8p127));
    Value* isOrdinary = builder_.CreateICmpULT(builder_.CreateSub(size, constantLike(bits, 1)),
                                               constant(std::numeric_limits<double>::max()));
    Value* withSign = builder_.CreateOr(bounded, builder_.CreateXor(bits, size));
    Value* exact = builder_.CreateBitCast(builder_.CreateSelect(isOrdinary, withSign, bits), value->getType());
    return builder_.CreateFPTrunc(exact, floatsLike(value));
  }

  Value* convert(llvm::CastInst& cast) {
    Value* source = cast.getOperand(0);
    const Instruction::CastOps opcode = cast.getOpcode();
    if (opcode == Instruction::FPExt) return builder_.CreateFPExt(widen(source), cast.getType());
    if (opcode == Instruction::FPToSI || opcode == Instruction::FPToUI) {
      cast.setOperand(0, widen(source));
      return &cast;
    }
    builder_.clearFastMathFlags();
    const FPRoundingMode mode = mannerOf(cast).rounding.value_or(FPRoundingMode::RTE);
    if (opcode != Instruction::FPTrunc) return round(integerToOdd(source, opcode == Instruction::SIToFP), mode);
    return round(bitsOf(source) == 32 ? source : doubleToOdd(source), mode);
  }

  Value* multiplyAdd(Value* left, Value* right, Value* addend) {
    builder_.clearFastMathFlags();
    Value* sum = builder_.CreateFMA(left, right, addend);
    // Taking the sum from the greater term is exact.
    Value* ifSmall = builder_.CreateFMA(left, right, builder_.CreateFSub(addend, sum));
    Value* ifLarge = builder_.CreateFAdd(builder_.CreateFMA(left, right, builder_.CreateFNeg(sum)), addend);
    Value* product = builder_.CreateFMul(left, right);
    Value* isLarge = builder_.CreateFCmpOGT(magnitude(product), magnitude(addend));
    Value* odd = toOdd(sum, builder_.CreateSelect(isLarge, ifLarge, ifSmall));
    if (!rules_.has("zero-factors")) return round(odd);
    Value* zero = llvm::ConstantFP::getZero(left->getType());
    Value* hasZero = builder_.CreateOr(builder_.CreateFCmpOEQ(left, zero), builder_.CreateFCmpOEQ(right, zero));
    return round(builder_.CreateSelect(hasZero, builder_.asInteger(builder_.CreateFAdd(product, addend)), odd));
  }

  Value* apply(CallInst& call) {
    const intrinsic::ID id = call.getIntrinsicID();
    if (id == intrinsic::fabs || id == intrinsic::copysign) {
      Value* size = builder_.lowBits(builder_.asInteger(call.getArgOperand(0)), 15);
      if (id == intrinsic::fabs) return fromBits(size);
      return fromBits(builder_.CreateOr(size, builder_.CreateAnd(builder_.asInteger(call.getArgOperand(1)), kSign)));
    }
    Values operands;
    for (Value* argument : call.args()) operands.push_back(widen(argument));
    if (id == intrinsic::fmuladd && type_->isHalfTy())
      return round(builder_.CreateFAdd(widen(round(builder_.CreateFMul(operands[0], operands[1]))), operands[2]));
    // The only builtin that comes here is fma.
    if (id == intrinsic::fma || id == intrinsic::fmuladd || id == intrinsic::not_intrinsic)
      return multiplyAdd(operands[0], operands[1], operands[2]);
    return round(builder_.CreateIntrinsic(floatsLike(&call), id, operands));
  }

  Value* atomic(Instruction& access) {
    if (auto* store = llvm::dyn_cast<StoreInst>(&access)) {
      Value* value = store->getValueOperand();
      store->setOperand(0, builder_.CreateBitCast(value, wordFor(value)));
      return store;
    }
    auto* update = llvm::dyn_cast<AtomicRMWInst>(&access);
    if (update != nullptr && update->isFloatingPointOperation()) return updateInLoop(*update);
    Instruction* copy = access.clone();
    copy->mutateType(wordFor(&access));
    if (update != nullptr) copy->setOperand(1, builder_.CreateBitCast(update->getValOperand(), copy->getType()));
    return builder_.CreateBitCast(builder_.Insert(copy), access.getType());
  }

  Type* wordFor(const Value* value) { return builder_.getIntNTy(value->getType()->getPrimitiveSizeInBits()); }

  static Value* combine(Builder& body, AtomicRMWInst::BinOp operation, Value* old, Value* operand) {
    if (operation == versioned::kAtomicMaximumNum) return body.CreateMaximumNum(old, operand);
    if (operation == versioned::kAtomicMinimumNum) return body.CreateMinimumNum(old, operand);
    switch (operation) {
      case AtomicRMWInst::FAdd: return body.CreateFAdd(old, operand);
      case AtomicRMWInst::FSub: return body.CreateFSub(old, operand);
      case AtomicRMWInst::FMax: return body.CreateMaxNum(old, operand);
      case AtomicRMWInst::FMin: return body.CreateMinNum(old, operand);
      case AtomicRMWInst::FMaximum: return body.CreateMaximum(old, operand);
      default: return body.CreateMinimum(old, operand);
    }
  }

  Value* updateInLoop(AtomicRMWInst& update) {
    Type* word = wordFor(&update);
    const llvm::AtomicOrdering order = update.getOrdering();
    const std::string name =
        (AtomicRMWInst::getOperationName(update.getOperation()) + "." + llvm::toIRString(order) + "." +
         llvm::Twine(unsigned{update.getSyncScopeID()}) + "." + llvm::Twine(update.getAlign().value()))
            .str();
    const auto define = [&](Builder& body, Function& helper) {
      BasicBlock* entry = body.GetInsertBlock();
      BasicBlock* loop = body.newBlock();
      BasicBlock* done = body.newBlock();
      body.CreateBr(loop);
      body.SetInsertPoint(loop);
      PHINode* expected = body.CreatePHI(word, 2);
      Value* old = body.CreateBitCast(expected, update.getType());
      Value* desired = body.CreateBitCast(combine(body, update.getOperation(), old, helper.getArg(1)), word);
      Value* outcome = body.CreateAtomicCmpXchg(helper.getArg(0), expected, desired, update.getAlign(), order,
                                                llvm::AtomicOrdering::Monotonic, update.getSyncScopeID());
      expected->addIncoming(Constant::getNullValue(word), entry);
      expected->addIncoming(body.CreateExtractValue(outcome, 0), loop);
      body.CreateCondBr(body.CreateExtractValue(outcome, 1), done, loop);
      body.SetInsertPoint(done);
      body.CreateRet(old);
    };
    return builder_.callHelper("atomic." + name, update.getType(), {update.getPointerOperand(), update.getValOperand()},
                               define);
  }

  Builder& builder_;
  const target::Rules& rules_;
  Type* type_;  ///< Of a lane of the result.
};

}  // namespace

void computeShortFloatsAsFloats(FunctionJob& job) {
  job.replaceEach(kShortFloats,
                  [&](Instruction& instruction) { return ShortFloats(job, instruction).rewrite(instruction); });
}

}  // namespace ocl2spv::passes::legalize
