// A shader has no OpenCL.std, no vector of more than four lanes and no instruction that takes any pointer. What is left
// after this pass is a builtin whose generator has a form for it, or one that the lowering refuses.
#include "passes/vulkan/passes.h"

#include <map>

#include "builtins/instructions/instructions.h"
#include "builtins/memory/async_copies.h"
#include "ir/builtin_match.h"
#include "mangle/words.h"
#include "passes/vulkan/builtins/math.h"
#include "passes/vulkan/builtins/memory.h"
#include "passes/vulkan/builtins/zeros.h"

namespace ocl2spv::passes::vulkan {
namespace {

using enum spv::Op;

bool hasLongVectors(const CallInst& call) { return llvm::any_of(call.getFunctionType()->subtypes(), isLongVector); }

/// The remainder with the sign of the divisor.
Value* modulus(Builder& builder, Value* dividend, Value* divisor) {
  const bool isFloat = divisor->getType()->isFPOrFPVectorTy();
  Value* rest = isFloat ? builder.CreateFRem(dividend, divisor) : builder.CreateSRem(dividend, divisor);
  Value* zero = Constant::getNullValue(rest->getType());
  Value* bits = builder.asInteger(rest);
  Value* differs = builder.CreateIsNeg(builder.CreateXor(bits, builder.asInteger(divisor)));
  Value* moves =
      builder.CreateAnd(differs, isFloat ? builder.CreateFCmpONE(rest, zero) : builder.CreateIsNotNull(rest));
  return builder.CreateSelect(moves, isFloat ? builder.CreateFAdd(rest, divisor) : builder.CreateAdd(rest, divisor),
                              rest);
}

Value* dot(Builder& builder, Value* left, Value* right) {
  const Values products = builder.lanes(builder.CreateFMul(left, right));
  Value* sum = products.front();
  for (Value* product : llvm::drop_begin(products)) sum = builder.CreateFAdd(sum, product);
  return sum;
}

Value* compose(Builder& builder, CallInst& call) {
  const Values lanes(call.args());
  const auto fits = [&](const Value* lane) { return lane->getType() == call.getType()->getScalarType(); };
  if (lanes.size() != laneCount(call.getType()) || !llvm::all_of(lanes, fits))
    throw Refusal(Code::BuiltinSignature, "it needs one argument for each member of the result");
  return builder.fromLanes(call.getType(), lanes);
}

void requireWholeGroup(const CallInst& copy, const mangle::Signature& signature) {
  if (!signature.isSpirvSpelling()) return;
  const auto* scope = llvm::dyn_cast<ConstantInt>(copy.getArgOperand(0));
  builtins::async_copies::checkScope(scope != nullptr ? scope->getValue().tryZExtValue() : std::nullopt);
}

class BuiltinReplacer {
 public:
  explicit BuiltinReplacer(Job& job) : job_(job), builder_(job.builder), math_(job) {}

  /// Returns whether anything has changed. The functions that are linked join the end of the module.
  bool replaceAll() {
    bool hasChanged = false;
    for (Function& function : job_.module) {
      while (replaceIn(function)) hasChanged = true;
    }
    return hasChanged;
  }

 private:
  bool replaceIn(Function& function) {
    bool hasChanged = false;
    for (Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
      const bool divides = instruction.getOpcode() == Instruction::FDiv || instruction.getOpcode() == Instruction::FRem;
      if (!llvm::isa<CallInst, llvm::SelectInst>(instruction) && !divides) continue;
      try {
        builder_.prepareToReplace(instruction);
        Value* replacement = replacementOf(instruction);
        if (replacement == nullptr) continue;
        replaceAndErase(instruction, replacement);
        hasChanged = true;
      } catch (const Refusal& refusal) {
        job_.reporter.report(refusal, instruction);
        return false;
      }
    }
    return hasChanged;
  }

  Value* replacementOf(Instruction& instruction) {
    if (auto* call = llvm::dyn_cast<CallInst>(&instruction)) return replace(*call);
    if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(&instruction)) return withZero(builder_, *choice);
    return math_.replaceDivision(llvm::cast<llvm::BinaryOperator>(instruction));
  }

  const std::optional<MatchedBuiltin>& builtinOf(const Function& declaration) {
    const auto [entry, isNew] = builtins_.try_emplace(&declaration);
    if (isNew && !builtins::variableOf(declaration.getName())) entry->second = matchOf(job_.options, declaration);
    return entry->second;
  }

  Value* replace(CallInst& call) {
    const Function* callee = call.getCalledFunction();
    if (callee == nullptr || !callee->isDeclaration()) return nullptr;
    if (callee->isIntrinsic()) return replaceIntrinsic(call);
    llvm::for_each(call.getFunctionType()->subtypes(), refuseQueuesAndPipes);
    const std::optional<MatchedBuiltin>& builtin = builtinOf(*callee);
    if (!builtin) return nullptr;
    return std::visit([&](const auto& what) { return replace(call, builtin->signature, what); }, builtin->match.writes);
  }

  /// One of other types, or with an odd exponent, comes again when the scan has made it plain.
  Value* replaceIntrinsic(CallInst& call) {
    const std::optional<OpenCLLIB::Entrypoints> instruction = nativeForm(call.getIntrinsicID());
    const Type* lane = call.getType()->getScalarType();
    if (!instruction || (!lane->isFloatTy() && !lane->isDoubleTy())) return nullptr;
    const Value* last = call.getArgOperand(call.arg_size() - 1);
    if (last->getType()->isIntOrIntVectorTy() && bitsOf(last) != 32) return nullptr;
    return math_.replace(call, *instruction);
  }

  Value* lanesOf(CallInst& call, const std::string& symbol) {
    return builder_.byLanes(call.getType(), Values(call.args()),
                            [&](Type* lane, Values& scalars) { return builder_.callSymbol(symbol, lane, scalars); });
  }

  static Value* replace(CallInst& /*call*/, const mangle::Signature& /*signature*/, const auto& /*what*/) {
    return nullptr;
  }

  Value* replace(CallInst& call, const mangle::Signature& /*signature*/, const builtins::Extended& what) {
    return math_.replace(call, what.instruction);
  }

  Value* replace(CallInst& call, const mangle::Signature& /*signature*/, const builtins::VectorAccess& what) {
    return accessVector(builder_, call, what);
  }

  Value* replace(CallInst& call, const mangle::Signature& signature, const builtins::Conversion& what) {
    if (!hasLongVectors(call)) return nullptr;
    return lanesOf(call, builtins::laneConversionSymbol(what, signature, bitsOf(call.getArgOperand(0)), bitsOf(&call)));
  }

  Value* replace(CallInst& call, const mangle::Signature& /*signature*/, const builtins::Atomic& what) {
    const bool takesExpected =
        what.spelling == builtins::Spelling::C11 && what.opcodes.forSigned == OpAtomicCompareExchange;
    return takesExpected ? passExpectedValue(builder_, call) : nullptr;
  }

  Value* replace(CallInst& call, const mangle::Signature& /*signature*/, const builtins::LaneTest& what) {
    if (!hasLongVectors(call)) return nullptr;
    if (call.getType()->isVectorTy()) {
      return builder_.byLanes(call.getType(), Values(call.args()), [&](Type* lane, Values& scalars) {
        return builder_.CreateSExt(builder_.callBuiltin(what.opcode, builder_.getInt1Ty(), scalars), lane);
      });
    }
    Value* given = call.getArgOperand(0);
    Value* truths = what.input == builtins::LaneTest::Input::TopBits ? builder_.CreateIsNeg(given)
                                                                     : builder_.CreateIsNotNull(given);
    return builder_.CreateZExt(
        what.opcode == OpAny ? builder_.CreateOrReduce(truths) : builder_.CreateAndReduce(truths), call.getType());
  }

  /// LLVM's own instruction gets the care that a shader needs.
  Value* replace(CallInst& call, const mangle::Signature& /*signature*/, const builtins::Instruction& what) {
    if (call.arg_empty()) return nullptr;
    Value* first = call.getArgOperand(0);
    Value* last = call.getArgOperand(call.arg_size() - 1);
    switch (what.opcode) {
      case OpFAdd: return builder_.CreateFAdd(first, last);
      case OpFSub: return builder_.CreateFSub(first, last);
      case OpFMul: return builder_.CreateFMul(first, last);
      case OpFDiv: return builder_.CreateFDiv(first, last);
      case OpFRem: return builder_.CreateFRem(first, last);
      case OpSRem: return builder_.CreateSRem(first, last);
      case OpFMod:
      case OpSMod: return modulus(builder_, first, last);
      case OpBitCount: return builder_.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, first);
      case OpVectorTimesScalar:
        return builder_.CreateFMul(first, builder_.CreateVectorSplat(laneCount(call.getType()), last));
      case OpVectorExtractDynamic: return builder_.CreateExtractElement(first, last);
      case OpVectorInsertDynamic: return builder_.CreateInsertElement(first, call.getArgOperand(1), last);
      default: return isLongVector(call.getType()) ? lanesOf(call, builtins::symbolOf(what.opcode)) : nullptr;
    }
  }

  Value* replace(CallInst& call, const mangle::Signature& signature, const builtins::Custom& what) {
    switch (what.opcodes.front()) {
      case OpLoad:
      case OpStore: return accessPlainly(builder_, call);
      case OpGroupAsyncCopy: requireWholeGroup(call, signature); return copyTogether(builder_, call, signature);
      case OpGroupWaitEvents:
        requireWholeGroup(call, signature);
        return builder_.meet(builtins::kLocalFence | builtins::kGlobalFence);
      case OpDot: return hasLongVectors(call) ? dot(builder_, call.getArgOperand(0), call.getArgOperand(1)) : nullptr;
      case OpSpecConstantComposite: return isLongVector(call.getType()) ? compose(builder_, call) : nullptr;
      case OpBitcast: return builder_.CreateBitCast(call.getArgOperand(0), call.getType());
      default: break;
    }
    if (what.generator == builtins::instructions::sigmoid) return sigmoid(call.getArgOperand(0));
    if (!isLongVector(call.getType())) return nullptr;
    if (signature.isSpirvSpelling()) return lanesOf(call, std::string(signature.stem()));
    if (what.opcodes.front() != OpNop) return lanesOf(call, builtins::symbolOf(what.opcodes.front()));
    std::vector<mangle::Type> scalars = signature.parameters;
    for (mangle::Type& parameter : scalars) parameter.lanes = 1;
    return lanesOf(call, mangle::symbolFor(signature.name, scalars));
  }

  Value* sigmoid(Value* number) {
    Value* one = llvm::ConstantFP::get(number->getType(), 1);
    Value* power = builder_.callBuiltin(OpenCLLIB::Exp, number->getType(), builder_.CreateFNeg(number));
    return builder_.CreateFDiv(one, builder_.CreateFAdd(one, power));
  }

  Job& job_;
  Builder& builder_;
  Math math_;
  std::map<const Function*, std::optional<MatchedBuiltin>> builtins_;
};

/// The scan would refuse their types.
void eraseUnusedDeclarations(llvm::Module& module) {
  for (Function& function : llvm::make_early_inc_range(module)) {
    if (function.isDeclaration() && function.use_empty()) function.eraseFromParent();
  }
}

}  // namespace

void replaceBuiltins(Job& job) {
  BuiltinReplacer(job).replaceAll();
  eraseUnusedDeclarations(job.module);
  // The pass for vectors comes before the late builtins, and cannot split a call.
  job.builder.splitLongVectors();
}

void replaceLateBuiltins(Job& job) {
  job.needsScan = BuiltinReplacer(job).replaceAll();
  if (!job.needsScan) {
    for (Function& function : job.module) hideZeros(job.builder, function);
  }
  eraseUnusedDeclarations(job.module);
}

}  // namespace ocl2spv::passes::vulkan
