#include "passes/optimize/aggregated_atomics/updates.h"

#include <optional>
#include <variant>

#include "builtins/atomics/memory_model.h"
#include "builtins/registry/table.h"
#include "ir/possible_values.h"

namespace ocl2spv::passes::optimize::atomics {
namespace {

using builtins::Spelling;

std::optional<AtomicRMWInst::BinOp> operationOf(spv::Op opcode) {
  using enum spv::Op;
  switch (opcode) {
    case OpAtomicIIncrement:
    case OpAtomicIAdd: return AtomicRMWInst::Add;
    case OpAtomicIDecrement:
    case OpAtomicISub: return AtomicRMWInst::Sub;
    case OpAtomicAnd: return AtomicRMWInst::And;
    case OpAtomicOr: return AtomicRMWInst::Or;
    case OpAtomicXor: return AtomicRMWInst::Xor;
    case OpAtomicSMin: return AtomicRMWInst::Min;
    case OpAtomicSMax: return AtomicRMWInst::Max;
    case OpAtomicUMin: return AtomicRMWInst::UMin;
    case OpAtomicUMax: return AtomicRMWInst::UMax;
    case OpAtomicFAddEXT: return AtomicRMWInst::FAdd;
    default: return std::nullopt;
  }
}

bool hasWordSize(const Type* type) {
  return type->isIntegerTy(32) || type->isIntegerTy(64) || type->isFloatTy() || type->isDoubleTy();
}

/// All that the declaration says; the atomic is left null.
std::optional<Update> updateBy(const Function& declaration) {
  const Type* type = declaration.getReturnType();
  if (!hasWordSize(type) || declaration.arg_empty() || !declaration.getArg(0)->getType()->isPointerTy())
    return std::nullopt;
  const mangle::Signature signature = mangle::parse(declaration.getName());
  const std::vector<builtins::Writes> writes = builtins::writesOf(signature);
  const auto* atomic = writes.empty() ? nullptr : std::get_if<builtins::Atomic>(writes.data());
  if (atomic == nullptr) return std::nullopt;
  const auto [whenSigned, whenUnsigned, whenFloat] = atomic->opcodes;
  const bool isSigned = !signature.parameters.empty() && signature.parameters[0].kind == mangle::Kind::Signed;
  const spv::Op opcode = type->isFloatingPointTy() ? whenFloat : (isSigned ? whenSigned : whenUnsigned);
  std::optional operation = operationOf(opcode);
  if (!operation || AtomicRMWInst::isFPOperation(*operation) != type->isFloatingPointTy()) return std::nullopt;
  if (operation == AtomicRMWInst::FAdd && whenSigned == spv::Op::OpAtomicISub) operation = AtomicRMWInst::FSub;
  const Update update{.operation = *operation,
                      .valuePlace = atomic->spelling == Spelling::Spirv ? 3U : 1U,
                      .isStep = opcode == spv::Op::OpAtomicIIncrement || opcode == spv::Op::OpAtomicIDecrement,
                      .spelling = atomic->spelling};
  // The lowering refuses a declaration that does not fit.
  const bool fits = update.isStep ? declaration.arg_size() == update.valuePlace
                                  : declaration.arg_size() > update.valuePlace &&
                                        declaration.getArg(update.valuePlace)->getType() == type;
  return fits ? std::optional(update) : std::nullopt;
}

bool isRelaxedCall(const CallInst& call, Spelling spelling) {
  constexpr unsigned kOrderPlace = 2;
  if (spelling == Spelling::Legacy) return true;
  if (call.arg_size() <= kOrderPlace || !call.getArgOperand(kOrderPlace)->getType()->isIntegerTy()) return false;
  const std::vector<std::uint64_t> orders = possibleValues(*call.getArgOperand(kOrderPlace));
  return !orders.empty() && llvm::all_of(orders, [&](std::uint64_t order) {
    return spelling == Spelling::C11 ? order == 0 : builtins::orderIn(order) == builtins::Order::MaskNone;
  });
}

bool isCombinable(AtomicRMWInst::BinOp operation) {
  using enum AtomicRMWInst::BinOp;
  return llvm::is_contained({Add, Sub, And, Or, Xor, Min, Max, UMin, UMax, FAdd, FSub}, operation);
}

}  // namespace

std::vector<Update> findUpdates(llvm::Module& module) {
  llvm::DenseMap<const Function*, Update> declared;
  for (const Function& function : module) {
    if (const auto update = function.isDeclaration() ? updateBy(function) : std::nullopt) declared[&function] = *update;
  }
  std::vector<Update> updates;
  for (Function& function : module) {
    for (Instruction& instruction : llvm::instructions(function)) {
      if (auto* own = llvm::dyn_cast<AtomicRMWInst>(&instruction)) {
        if (!isCombinable(own->getOperation()) || !hasWordSize(own->getType()) || own->isVolatile()) continue;
        updates.push_back({.atomic = own,
                           .operation = own->getOperation(),
                           .valuePlace = 1,
                           .isRelaxed = own->getOrdering() == llvm::AtomicOrdering::Monotonic});
      } else if (auto* call = llvm::dyn_cast<CallInst>(&instruction)) {
        const auto known = declared.find(call->getCalledFunction());
        if (known == declared.end()) continue;
        Update& update = updates.emplace_back(known->second);
        update.atomic = call;
        update.isRelaxed = isRelaxedCall(*call, update.spelling);
      }
    }
  }
  return updates;
}

Value* withValue(Builder& builder, const Update& update, Value* value) {
  if (!update.isStep) {
    Instruction* copy = update.atomic->clone();
    copy->setOperand(update.valuePlace, value);
    return builder.Insert(copy);
  }
  llvm::SmallVector<Value*, 4> arguments(llvm::cast<CallInst>(update.atomic)->args());
  arguments.push_back(value);
  const bool adds = update.operation == AtomicRMWInst::Add;
  return builder.callSymbol(builtins::symbolWithAmount(update.spelling, adds, bitsOf(value)), value->getType(),
                            arguments);
}

}  // namespace ocl2spv::passes::optimize::atomics
