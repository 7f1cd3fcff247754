#include "passes/normalize/passes.h"

#include <algorithm>
#include <array>
#include <bit>

namespace ocl2spv::passes::normalize {
namespace {

struct Operation {
  llvm::StringLiteral name;
  unsigned operands;
  double floatError;  ///< What OpenCL promises, in units of the last place.
  double doubleError = floatError;
  unsigned opcode = 0;
};

constexpr double kRounded = 0.5;
constexpr auto kOperations = std::to_array<Operation>({
    {"fadd", 2, kRounded, kRounded, Instruction::FAdd},
    {"fsub", 2, kRounded, kRounded, Instruction::FSub},
    {"fmul", 2, kRounded, kRounded, Instruction::FMul},
    {"fdiv", 2, 2.5, kRounded, Instruction::FDiv},
    {"frem", 2, 0, 0, Instruction::FRem},
    {"sqrt", 1, 3, kRounded},
    {"rsqrt", 1, 2},
    {"sin", 1, 4},
    {"cos", 1, 4},
    {"tan", 1, 5},
    {"sinh", 1, 4},
    {"cosh", 1, 4},
    {"tanh", 1, 5},
    {"asin", 1, 4},
    {"acos", 1, 4},
    {"atan", 1, 5},
    {"asinh", 1, 4},
    {"acosh", 1, 4},
    {"atanh", 1, 5},
    {"exp", 1, 3},
    {"exp2", 1, 3},
    {"exp10", 1, 3},
    {"expm1", 1, 3},
    {"log", 1, 3},
    {"log2", 1, 3},
    {"log10", 1, 3},
    {"log1p", 1, 2},
    {"erf", 1, 16},
    {"erfc", 1, 16},
    {"atan2", 2, 6},
    {"hypot", 2, 4},
    {"pow", 2, 16},
});

const Operation* operationNamed(llvm::StringRef name) {
  const auto* found = std::ranges::find(kOperations, name, &Operation::name);
  return found != kOperations.end() ? found : nullptr;
}

/// An error that OpenCL's promise covers is only a hint. For a smaller one, the lowering demands the extension.
void stateError(Job& job, const CallInst& call, const Operation& operation, Value& result) {
  double error = 0;
  auto* instruction = llvm::dyn_cast<Instruction>(&result);
  if (call.getFnAttr("fpbuiltin-max-error").getValueAsString().getAsDouble(error) || instruction == nullptr) return;
  const bool isDouble = result.getType()->getScalarType()->isDoubleTy();
  const bool isPromised = std::max(error, kRounded) >= (isDouble ? operation.doubleError : operation.floatError);
  const bool isPlain = !isOddVector(result.getType()) && operation.opcode != Instruction::FRem;
  if (isPromised && !(isPlain && job.rules.grantsCapability(newer::FPMaxErrorINTEL))) return;
  if (!isPlain) {
    return job.reporter.report(notImplemented("fpbuiltin-max-error on " + spelling(result.getType())), call);
  }
  decorate(*instruction, {{static_cast<std::uint32_t>(newer::FPMaxErrorDecorationINTEL),
                           std::bit_cast<std::uint32_t>(static_cast<float>(error))}});
}

Value* apply(Job& job, const CallInst& call, const Operation& operation, llvm::ArrayRef<Value*> operands) {
  Value* result = operation.opcode != 0 ? job.builder.CreateNAryOp(operation.opcode, operands)
                                        : job.builder.callSymbol(builtins::extendedSymbol(operation.name),
                                                                 operands[0]->getType(), operands);
  stateError(job, call, operation, *result);
  return result;
}

/// False for a call that is left for the lowering to refuse or to import.
bool replace(Job& job, CallInst& call, llvm::StringRef name) {
  const Values arguments(call.args());
  if (arguments.empty() || !arguments[0]->getType()->isFPOrFPVectorTy()) return false;
  Type* type = arguments[0]->getType();
  job.builder.prepareToReplace(call);
  if (name == "sincos") {
    if (arguments.size() != 3 || !call.getType()->isVoidTy()) return false;
    if (!arguments[1]->getType()->isPointerTy() || !arguments[2]->getType()->isPointerTy()) return false;
    job.builder.CreateStore(apply(job, call, *operationNamed("sin"), arguments[0]), arguments[1]);
    job.builder.CreateStore(apply(job, call, *operationNamed("cos"), arguments[0]), arguments[2]);
    return true;
  }
  if (call.getType() != type) return false;
  if (name == "ldexp") {
    if (arguments.size() != 2 || arguments[1]->getType() != type->getWithNewType(job.builder.getInt32Ty()))
      return false;
    call.replaceAllUsesWith(job.builder.CreateLdexp(arguments[0], arguments[1]));
    return true;
  }
  const Operation* operation = operationNamed(name);
  if (operation == nullptr || arguments.size() != operation->operands || arguments.back()->getType() != type)
    return false;
  call.replaceAllUsesWith(apply(job, call, *operation, arguments));
  return true;
}

}  // namespace

void meetAccuracies(Job& job) {
  for (Function& function : job.module) {
    if (!function.isIntrinsic() || function.getIntrinsicID() != llvm::Intrinsic::not_intrinsic) continue;
    llvm::StringRef name = function.getName();
    if (!name.consume_front("llvm.fpbuiltin.")) continue;
    for (CallInst* call : directCalls(function)) {
      if (replace(job, *call, name.split('.').first)) call->eraseFromParent();
    }
  }
}

}  // namespace ocl2spv::passes::normalize
