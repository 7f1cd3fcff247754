#include "passes/vulkan/builtins/math.h"

#include <llvm/IR/PatternMatch.h>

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
bool isOfVectors(Entrypoints instruction) { return instruction >= Cross && instruction <= Fast_normalize; }

}  // namespace

Value* byLanes(Builder& builder, Type* result, llvm::ArrayRef<Value*> operands,
               llvm::function_ref<Value*(Type*, Values&)> compute) {
  Values lanes;
  for (unsigned lane = 0; lane < laneCount(result); ++lane) {
    Values scalars;
    for (Value* operand : operands)
      scalars.push_back(operand->getType()->isVectorTy() ? builder.CreateExtractElement(operand, builder.getInt32(lane))
                                                         : operand);
    lanes.push_back(compute(result->getScalarType(), scalars));
  }
  return builder.fromLanes(result, lanes);
}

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
  Value* value = instruction == Sqrt
                     ? callExact("sqrt", computed, operands)
                     : code_.call(file + mangle::symbolFor(spirv::nameOf(instruction), parameters), computed, operands);
  if (computed == result) return value;
  if (instruction == Fract) {
    // It stays below 1, also when it is rounded.
    Value* greatest = llvm::ConstantFP::get(computed, 0x1.ffcp-1);
    value = builder_.CreateSelect(builder_.CreateFCmpOGT(value, greatest), greatest, value);
  }
  return builder_.CreateFPTrunc(value, result);
}

Value* Math::withOutput(Entrypoints instruction, Type* result, Values operands) {
  Value* pointer = operands.pop_back_val();
  const bool isFloat = instruction == Fract || instruction == Modf || instruction == Sincos;
  Type* output = isFloat ? result : result->getWithNewType(builder_.getInt32Ty());
  Type* lane = output->getScalarType();
  AllocaInst* variable = addVariable(builder_, lane->isHalfTy() ? builder_.getFloatTy() : lane);
  Values outputs;
  Value* value = byLanes(builder_, result, operands, [&](Type* type, Values& scalars) {
    scalars.push_back(variable);
    Value* one = callLibrary(instruction, type, scalars);
    outputs.push_back(builder_.CreateFPTrunc(builder_.CreateLoad(variable->getAllocatedType(), variable), lane));
    return one;
  });
  builder_.CreateStore(builder_.fromLanes(output, outputs), pointer);
  return value;
}

Value* Math::callExact(llvm::StringRef operation, Type* result, llvm::ArrayRef<Value*> operands) {
  const std::string function =
      "exact/" + operation.str() + (result->getScalarType()->isDoubleTy() ? "_double" : "_float");
  return byLanes(builder_, result, operands,
                 [&](Type* lane, Values& scalars) { return code_.call(function, lane, scalars); });
}

Value* Math::multiplyAdd(CallInst& call) {
  using namespace llvm::PatternMatch;
  const Values operands(call.args());
  Type* type = call.getType();
  // The pass for short floats has a way of its own for those.
  if (hasHalves(&call)) return builder_.CreateIntrinsic(llvm::Intrinsic::fma, type, operands);
  if (call.isFast()) return builder_.CreateIntrinsic(llvm::Intrinsic::fmuladd, type, operands);
  // The library's range reductions ask for the error of a product, which is far from the ends of the range.
  if (type->isFloatTy() && LinkedCode::isOwn(*call.getFunction()) &&
      match(operands[2], m_FNeg(m_c_FMul(m_Specific(operands[0]), m_Specific(operands[1]))))) {
    return code_.call("exact/product_error", type, {operands[0], operands[1], builder_.CreateFNeg(operands[2])});
  }
  return callExact("fma", type, operands);
}

Value* Math::select(CallInst& call) {
  Value* test = call.getArgOperand(2);
  Value* isSecond = test->getType()->isVectorTy() ? builder_.CreateIsNeg(test) : builder_.CreateIsNotNull(test);
  return builder_.CreateSelect(isSecond, call.getArgOperand(1), call.getArgOperand(0));
}

Value* Math::shuffle(CallInst& call) {
  Value* first = call.getArgOperand(0);
  const unsigned length = laneCount(first->getType());
  return byLanes(builder_, call.getType(), call.getArgOperand(call.arg_size() - 1), [&](Type*, Values& mask) {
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
    return byLanes(builder_, type, operands,
                   [&](Type* lane, Values& scalars) { return builder_.callBuiltin(instruction, lane, scalars); });
  }
  if (isOfVectors(instruction)) return callLibrary(instruction, type, operands);
  if (operands.back()->getType()->isPointerTy()) return withOutput(instruction, type, operands);
  return byLanes(builder_, type, operands,
                 [&](Type* lane, Values& scalars) { return callLibrary(instruction, lane, scalars); });
}

Value* Math::replace(llvm::BinaryOperator& operation) {
  Type* type = operation.getType();
  const bool isDouble = type->getScalarType()->isDoubleTy();
  if (!isDouble && !type->getScalarType()->isFloatTy()) return nullptr;
  const Values operands(operation.operand_values());
  if (operation.getOpcode() == Instruction::FRem)
    return byLanes(builder_, type, operands,
                   [&](Type* lane, Values& scalars) { return callLibrary(Fmod, lane, scalars); });
  const bool mustRound = isDouble || job_.options.correctlyRoundedDivideSqrt;
  return mustRound && !operation.hasAllowReciprocal() ? callExact("divide", type, operands) : nullptr;
}

}  // namespace ocl2spv::passes::vulkan
