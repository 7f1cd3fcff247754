#include "passes/vulkan/builtins/math.h"

#include "mangle/words.h"
#include "spirv/facts.h"
#include "spirv/shader_forms.h"

namespace ocl2spv::passes::vulkan {
namespace {

using namespace OpenCLLIB;

/// A loose function, and the one whose bound -cl-fast-relaxed-math or the name half_ allows to be so loose.
constexpr auto kLooseForms = std::to_array<std::array<Entrypoints, 3>>({
    {Native_cos, Cos, Half_cos},
    {Native_exp, Exp, Half_exp},
    {Native_exp2, Exp2, Half_exp2},
    {Native_exp10, Exp10, Half_exp10},
    {Native_log, Log, Half_log},
    {Native_log2, Log2, Half_log2},
    {Native_log10, Log10, Half_log10},
    {Native_powr, Powr, Half_powr},
    {Native_rsqrt, Rsqrt, Half_rsqrt},
    {Native_sin, Sin, Half_sin},
    {Native_sqrt, Sqrt, Half_sqrt},
    {Native_tan, Tan, Half_tan},
});

/// What computes the instruction for this call. Vulkan's half_ functions would be looser than OpenCL's, so they are the
/// full ones. Its inverse root of a float has OpenCL's bound.
Entrypoints formFor(const CallInst& call, Entrypoints instruction) {
  if (!call.getType()->getScalarType()->isFloatTy()) return instruction;
  for (const auto [loose, full, half] : kLooseForms) {
    if (instruction == full || instruction == half) return call.hasApproxFunc() || full == Rsqrt ? loose : full;
  }
  return instruction;
}

bool hasHalves(const Value* value) { return value->getType()->getScalarType()->isHalfTy(); }
Type* outputOf(Entrypoints instruction, Type* lane) {
  return instruction == Fract || instruction == Modf || instruction == Sincos ? lane
                                                                              : Type::getInt32Ty(lane->getContext());
}
bool isOfVectors(Entrypoints instruction) { return instruction >= Cross && instruction <= Fast_normalize; }

/// The function of mended.inc that corrects libclc's result, if any.
llvm::StringRef mendOf(Entrypoints instruction) {
  switch (instruction) {
    case Sinpi: return "mend_sinpi";
    case Cospi: return "mend_cospi";
    case Tanpi: return "mend_tanpi";
    case Fract: return "mend_fract";
    case Sign: return "mend_sign";
    case Lgamma:
    case Lgamma_r: return "mend_lgamma";
    case Rootn: return "mend_rootn";
    default:
      return llvm::is_contained({Sin, Sincos, Tan, Asin, Asinpi, Atan, Atanpi, Erf, Expm1}, instruction) ? "mend_odd"
                                                                                                         : "";
  }
}

/// libclc's powers of doubles go wrong far beyond this exponent. It is even, and takes every base but 1 out of range.
Value* boundedExponent(Builder& builder, Value* exponent) {
  const auto number = [&](double value) { return llvm::ConstantFP::get(exponent->getType(), value); };
  Value* size = builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, exponent);
  Value* isHuge = builder.CreateAnd(builder.CreateFCmpOGT(size, number(0x1p70)),
                                    builder.CreateFCmpOLT(size, llvm::ConstantFP::getInfinity(size->getType())));
  return builder.CreateSelect(isHuge, builder.CreateCopySign(number(0x1p70), exponent), exponent);
}

}  // namespace

Value* Math::callLibrary(Entrypoints instruction, Type* result, Values operands) {
  Type* floats = builder_.getFloatTy();
  std::vector<mangle::Type> parameters;
  for (Value*& operand : operands) {
    if (hasHalves(operand)) operand = builder_.CreateFPExt(operand, operand->getType()->getWithNewType(floats));
    const auto* output = operand->getType()->isPointerTy() ? llvm::cast<AllocaInst>(operand) : nullptr;
    const Type* type = output != nullptr ? output->getAllocatedType() : operand->getType();
    const mangle::Kind whole = instruction == Nan ? mangle::Kind::Unsigned : mangle::Kind::Signed;
    parameters.push_back({.kind = type->isFPOrFPVectorTy() ? mangle::Kind::Float : whole,
                          .width = type->getScalarSizeInBits(),
                          .lanes = laneCount(type),
                          .indirections = output != nullptr ? 1U : 0U});
  }
  Type* computed = result->getScalarType()->isHalfTy() ? result->getWithNewType(floats) : result;
  const std::string file = parameters.front().width == 64 ? "libclc_double/" : "libclc_float/";
  if (computed->isDoubleTy() && (instruction == Pow || instruction == Powr))
    operands[1] = boundedExponent(builder_, operands[1]);
  Value* value = instruction == Sqrt || instruction == Ldexp || instruction == Tgamma
                     ? callExact(spirv::nameOf(instruction), computed, operands)
                     : code_.call(file + mangle::symbolFor(spirv::nameOf(instruction), parameters), computed, operands);
  if (const llvm::StringRef mend = mendOf(instruction); !mend.empty()) {
    Values given{value, operands[0]};
    if (instruction == Rootn) given.push_back(operands[1]);
    value = callExact(mend, computed, given);
  }
  if (computed == result) return value;
  if (instruction == Fract) {
    // It stays below 1, also when it is rounded.
    Value* greatest = llvm::ConstantFP::get(computed, 0x1.ffcp-1);
    value = builder_.CreateSelect(builder_.CreateFCmpOGT(value, greatest), greatest, value);
  }
  return builder_.CreateFPTrunc(value, result);
}

Value* Math::withOutput(Entrypoints instruction, Type* result, Values operands) {
  Type* output = outputOf(instruction, result);
  AllocaInst* variable = addVariable(builder_, output->isHalfTy() ? builder_.getFloatTy() : output);
  Value* pointer = std::exchange(operands.back(), variable);
  Value* value = callLibrary(instruction, result, operands);
  builder_.CreateStore(builder_.CreateFPTrunc(builder_.CreateLoad(variable->getAllocatedType(), variable), output),
                       pointer);
  return value;
}

// Drivers inline every call, and their time grows faster than the code. So a long function stands once, in a loop.
// Half_divide stands for a division.
Value* Math::forEachLane(Entrypoints instruction, Type* result, const Values& operands) {
  const auto define = [&](Builder& body, Function& helper) {
    Type* lane = result->getScalarType();
    AllocaInst* lanes = addVariable(body, result);
    body.CreateStore(Constant::getNullValue(result), lanes);
    body.repeat(body.getInt32(laneCount(result)), [&](Value* index) {
      Values scalars(llvm::make_pointer_range(helper.args()));
      for (Value*& scalar : scalars) {
        if (scalar->getType()->isVectorTy()) scalar = body.CreateExtractElement(scalar, index);
        if (scalar->getType()->isPointerTy()) scalar = body.CreateGEP(outputOf(instruction, lane), scalar, index);
      }
      Value* one = instruction == Half_divide ? body.CreateFDiv(scalars[0], scalars[1])
                                              : body.callBuiltin(instruction, lane, scalars);
      body.CreateStore(body.CreateInsertElement(body.CreateLoad(result, lanes), one, index), lanes);
    });
    body.CreateRet(body.CreateLoad(result, lanes));
  };
  return builder_.callHelper("lanes." + std::string(spirv::nameOf(instruction)), result, operands, define);
}

Value* Math::callExact(llvm::StringRef operation, Type* result, llvm::ArrayRef<Value*> operands) {
  return code_.call("exact/" + operation.str() + (result->isDoubleTy() ? "_double" : "_float"), result, operands);
}

Value* Math::multiplyAdd(CallInst& call) {
  const Values operands(call.args());
  Type* type = call.getType();
  // The pass for short floats has a way of its own for those.
  if (hasHalves(&call)) return builder_.CreateIntrinsic(llvm::Intrinsic::fma, type, operands);
  if (call.isFast()) return builder_.CreateIntrinsic(llvm::Intrinsic::fmuladd, type, operands);
  if (type->isVectorTy()) return forEachLane(Fma, type, operands);
  return callExact(LinkedCode::isOwn(*call.getFunction()) ? "library_fma" : "fma", type, operands);
}

Value* Math::select(CallInst& call) {
  Value* test = call.getArgOperand(2);
  Value* isSecond = test->getType()->isVectorTy() ? builder_.CreateIsNeg(test) : builder_.CreateIsNotNull(test);
  return builder_.CreateSelect(isSecond, call.getArgOperand(1), call.getArgOperand(0));
}

Value* Math::shuffle(CallInst& call) {
  Value* first = call.getArgOperand(0);
  const unsigned length = laneCount(first->getType());
  return builder_.byLanes(call.getType(), call.getArgOperand(call.arg_size() - 1), [&](Type*, Values& mask) {
    Value* index = builder_.resize(mask.front(), 32);
    Value* within = builder_.CreateAnd(index, length - 1);
    Value* lane = builder_.CreateExtractElement(first, within);
    if (call.arg_size() == 2) return lane;
    Value* other = builder_.CreateExtractElement(call.getArgOperand(1), within);
    return builder_.CreateSelect(builder_.CreateIsNull(builder_.CreateAnd(index, length)), lane, other);
  });
}

Value* Math::replace(CallInst& call, Entrypoints given) {
  const Entrypoints instruction = formFor(call, given);
  Type* type = call.getType();
  const Values operands(call.args());
  switch (instruction) {
    case Prefetch: return operands.front();
    case Select: return select(call);
    case Shuffle:
    case Shuffle2: return shuffle(call);
    case Fma: return multiplyAdd(call);
    case Half_divide: return builder_.CreateFDiv(operands[0], operands[1]);
    case Half_recip: return builder_.CreateFDiv(llvm::ConstantFP::get(type, 1), operands[0]);
    default: break;
  }
  if (spirv::hasShaderForm(instruction) || (hasHalves(&call) && (instruction == Nextafter || instruction == Nan))) {
    // The pass for vectors splits an intrinsic.
    if (instruction == given && (!isLongVector(type) || llvm::isa<llvm::IntrinsicInst>(call))) return nullptr;
    return builder_.byLanes(
        type, operands, [&](Type* lane, Values& scalars) { return builder_.callBuiltin(instruction, lane, scalars); });
  }
  if (isOfVectors(instruction)) return callLibrary(instruction, type, operands);
  if (type->isVectorTy()) return forEachLane(instruction, type, operands);
  return operands.back()->getType()->isPointerTy() ? withOutput(instruction, type, operands)
                                                   : callLibrary(instruction, type, operands);
}

Value* Math::replaceDivision(llvm::BinaryOperator& operation) {
  Type* type = operation.getType();
  const bool isDouble = type->getScalarType()->isDoubleTy();
  if (!isDouble && !type->getScalarType()->isFloatTy()) return nullptr;
  const Values operands(operation.operand_values());
  if (operation.getOpcode() == Instruction::FRem)
    return type->isVectorTy() ? forEachLane(Fmod, type, operands) : builder_.callBuiltin(Fmod, type, operands);
  if ((!isDouble && !job_.options.correctlyRoundedDivideSqrt) || operation.hasAllowReciprocal()) return nullptr;
  return type->isVectorTy() ? forEachLane(Half_divide, type, operands) : callExact("divide", type, operands);
}

}  // namespace ocl2spv::passes::vulkan
