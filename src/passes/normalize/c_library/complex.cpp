// Products and quotients of complex numbers. Where the plain formula gives NaN in both parts, Annex G of the C standard
// wants the infinity or the zero that is lost.
#include <llvm/ADT/StringSwitch.h>

#include <array>

#include "passes/normalize/c_library/definitions.h"

namespace ocl2spv::passes::normalize::libc {
namespace {

using Complex = std::array<Value*, 2>;

class ComplexWriter {
 public:
  ComplexWriter(Builder& body, Type* real) : body_(body), real_(real) {}

  Complex multiply(Complex left, Complex right) {
    Value* isLost = isInfinite(left);
    isLost = body_.CreateOr(isLost, isInfinite(right));
    for (Value* first : left) {
      for (Value* second : right) isLost = body_.CreateOr(isLost, is(body_.CreateFMul(first, second), llvm::fcInf));
    }
    const Complex plain = product(left, right);
    const Complex first = withoutSpecials(left);
    const Complex infinite = times(product(first, withoutSpecials(right)), infinity());
    return choose(body_.CreateAnd(isNan(plain), isLost), infinite, plain);
  }

  Complex divide(Complex left, Complex right) {
    // A divisor near 1 has a square that neither overflows nor vanishes.
    const Complex sizes{magnitude(right[0]), magnitude(right[1])};
    Value* largest = body_.CreateMaxNum(sizes[0], sizes[1]);
    Value* exponent = body_.CreateExtractValue(
        body_.CreateIntrinsic(llvm::Intrinsic::frexp, {real_, body_.getInt32Ty()}, {largest}), 1);
    const auto scaled = [&](Value* part) { return body_.CreateLdexp(part, body_.CreateNeg(exponent)); };
    const Complex divisor{scaled(right[0]), scaled(right[1])};
    const Complex dividend = product(left, conjugate(divisor));
    Value* square = product(divisor, conjugate(divisor))[0];
    const Complex plain{scaled(body_.CreateFDiv(dividend[0], square)), scaled(body_.CreateFDiv(dividend[1], square))};

    const Complex first = withoutSpecials(left);
    const Complex direction = product(first, conjugate(withoutSpecials(right)));
    const Complex zero{body_.CreateCopySign(number(0), direction[0]), body_.CreateCopySign(number(0), direction[1])};
    const Complex infinite = times(direction, infinity());
    const Complex byZero = times(left, body_.CreateCopySign(infinity(), right[0]));
    Complex mended = choose(onlyFirstIsInfinite(right, left), zero, plain);
    mended = choose(onlyFirstIsInfinite(left, right), infinite, mended);
    mended = choose(both(right, llvm::fcZero), byZero, mended);
    return choose(isNan(plain), mended, plain);
  }

 private:
  Value* number(double value) { return llvm::ConstantFP::get(real_, value); }
  Value* infinity() { return llvm::ConstantFP::getInfinity(real_); }
  Value* magnitude(Value* part) { return body_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, part); }
  Value* is(Value* part, llvm::FPClassTest kinds) { return body_.createIsFPClass(part, kinds); }

  Value* both(Complex value, llvm::FPClassTest kinds) {
    Value* first = is(value[0], kinds);
    return body_.CreateAnd(first, is(value[1], kinds));
  }
  Value* isNan(Complex value) { return both(value, llvm::fcNan); }
  Value* isInfinite(Complex value) { return body_.CreateNot(both(value, ~llvm::fcInf)); }
  Value* onlyFirstIsInfinite(Complex first, Complex second) {
    Value* isFinite = both(second, llvm::fcFinite);
    return body_.CreateAnd(isInfinite(first), isFinite);
  }

  Complex conjugate(Complex value) { return {value[0], body_.CreateFNeg(value[1])}; }
  Complex times(Complex value, Value* factor) {
    return {body_.CreateFMul(value[0], factor), body_.CreateFMul(value[1], factor)};
  }
  Complex choose(Value* condition, Complex first, Complex second) {
    return {body_.CreateSelect(condition, first[0], second[0]), body_.CreateSelect(condition, first[1], second[1])};
  }

  Complex product(Complex left, Complex right) {
    const Complex byReal = times(left, right[0]);
    const Complex byImaginary = times(left, right[1]);
    return {body_.CreateFSub(byReal[0], byImaginary[1]), body_.CreateFAdd(byImaginary[0], byReal[1])};
  }

  /// An infinite number keeps only its direction, and a part that is NaN becomes zero.
  Complex withoutSpecials(Complex value) {
    Value* isDirection = isInfinite(value);
    for (Value*& part : value) {
      Value* unit = body_.CreateCopySign(body_.CreateSelect(is(part, llvm::fcInf), number(1), number(0)), part);
      part = body_.CreateSelect(body_.CreateOr(isDirection, is(part, llvm::fcNan)), unit, part);
    }
    return value;
  }

  Builder& body_;
  Type* real_;
};

}  // namespace

bool defineComplex(Builder& body, Function& function) {
  const llvm::StringRef name = function.getName();
  Type* real = llvm::StringSwitch<Type*>(name)
                   .Cases({"__mulhc3", "__divhc3"}, body.getHalfTy())
                   .Cases({"__mulsc3", "__divsc3"}, body.getFloatTy())
                   .Cases({"__muldc3", "__divdc3"}, body.getDoubleTy())
                   .Default(nullptr);
  const llvm::ArrayRef<Type*> parameters = function.getFunctionType()->params();
  // The result goes through the first parameter.
  if (real == nullptr || !function.getReturnType()->isVoidTy() || parameters.size() != 5 ||
      !parameters[0]->isPointerTy() || llvm::count(parameters, real) != 4) {
    return false;
  }
  beginBody(body, function);
  const Complex left{function.getArg(1), function.getArg(2)};
  const Complex right{function.getArg(3), function.getArg(4)};
  ComplexWriter writer(body, real);
  const Complex result = name.starts_with("__mul") ? writer.multiply(left, right) : writer.divide(left, right);
  body.CreateStore(result[0], function.getArg(0));
  body.CreateStore(result[1], body.CreateConstInBoundsGEP1_32(real, function.getArg(0), 1));
  body.CreateRetVoid();
  return true;
}

}  // namespace ocl2spv::passes::normalize::libc
