#include "passes/emulate/function_pointers/callees.h"

#include <optional>

#include "ir/virtual_tables.h"

namespace ocl2spv::passes::emulate::pointers {
namespace {

constexpr std::size_t kMostChoices = 64;
/// Each slot would repeat the functions that may be in any. Beyond so many of them, all slots share one set.
constexpr std::size_t kMostRepeated = 16;

const GlobalVariable* constantTableAt(const Value* address) {
  const auto* table = llvm::dyn_cast<GlobalVariable>(baseOf(address));
  return table != nullptr && table->isConstant() && table->hasDefinitiveInitializer() ? table : nullptr;
}

/// The functions in a constant or in a small choice between constants. Unset if anything else may be the value.
std::optional<std::vector<Function*>> functionsIn(const Value& origin) {
  std::vector<Function*> functions;
  llvm::SmallSetVector<const Value*, 8> parts;
  parts.insert(&origin);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Value* part = parts[i];
    if (const auto* function = llvm::dyn_cast<Function>(part)) {
      functions.push_back(const_cast<Function*>(function));
    } else if (llvm::isa<llvm::ConstantAggregate>(part) || isDerived(part, kChoices | kCasts)) {
      const auto* whole = llvm::cast<llvm::User>(part);
      if (llvm::isa<Instruction>(origin) && parts.size() + whole->getNumOperands() > kMostChoices) return {};
      parts.insert_range(llvm::isa<llvm::ConstantAggregate>(part)
                             ? whole->operands()
                             : llvm::User::const_op_range(sourcesOf(part, kChoices | kCasts)));
    } else if (!llvm::isa<llvm::ConstantData, GlobalVariable>(part)) {
      return std::nullopt;
    }
  }
  return functions;
}

/// For a virtual call: it loads its callee from a constant offset in the table that an argument's first word points to.
std::optional<std::uint64_t> slotOf(const CallInst& call, const LoadInst& load, const llvm::DataLayout& layout) {
  llvm::APInt offset(layout.getIndexTypeSizeInBits(load.getPointerOperandType()), 0);
  const Value* table = load.getPointerOperand()->stripAndAccumulateConstantOffsets(layout, offset, true);
  if (!llvm::isa<LoadInst>(table) || offset.isNegative()) return std::nullopt;
  const Value* object = llvm::cast<LoadInst>(table)->getPointerOperand()->stripPointerCasts();
  if (llvm::none_of(call.args(), [&](const Value* argument) { return argument->stripPointerCasts() == object; }))
    return std::nullopt;
  return offset.getZExtValue() / layout.getPointerSize();
}

}  // namespace

CalleeFinder::CalleeFinder(const llvm::Module& module, llvm::ArrayRef<Function*> pointedTo,
                           const llvm::DenseSet<const Function*>& stored)
    : layout_(module.getDataLayout()), isOpenMp_(module.getModuleFlag("openmp") != nullptr) {
  for (Function* function : pointedTo) {
    llvm::FunctionType* shape = shapeOf(function->getFunctionType());
    functions_[{shape, kAnySlot}].push_back(function);
    const bool isMarked = function->hasFnAttribute(kPointedTo) || function->hasFnAttribute(kReferencedIndirectly);
    const auto slots = isMarked || stored.contains(function) ? std::nullopt : virtualSlotsOf(*function);
    for (const std::uint64_t slot : slots.value_or(llvm::SmallVector<std::uint64_t, 2>{kNoSlot})) {
      std::vector<Function*>& inSlot = functions_[{shape, slot}];
      if (inSlot.empty() || inSlot.back() != function) inSlot.push_back(function);
    }
  }
}

// OpenMP's run-time library passes every argument of an outlined region as a generic pointer.
llvm::FunctionType* CalleeFinder::shapeOf(llvm::FunctionType* type) const {
  if (!isOpenMp_) return type;
  Type* word = layout_.getIntPtrType(type->getContext());
  llvm::SmallVector<Type*> parameters;
  for (Type* parameter : type->params()) parameters.push_back(parameter->isPointerTy() ? word : parameter);
  return llvm::FunctionType::get(type->getReturnType(), parameters, type->isVarArg());
}

void CalleeFinder::keepCallable(std::vector<Function*>& functions, llvm::FunctionType* shape) const {
  std::erase_if(functions, [&](const Function* function) {
    return shapeOf(function->getFunctionType()) != shape || isKernel(*function);
  });
}

const Callees& CalleeFinder::among(const CallInst& call, std::vector<Function*> functions) {
  keepCallable(functions, shapeOf(call.getFunctionType()));
  return narrowed_.try_emplace(functions, Callees{.functions = functions}).first->second;
}

const Callees& CalleeFinder::of(const CallInst& call) {
  llvm::FunctionType* shape = shapeOf(call.getFunctionType());
  const Value* origin = call.getCalledOperand()->stripPointerCasts();
  std::uint64_t slot = kAnySlot;
  if (const auto* load = llvm::dyn_cast<LoadInst>(origin)) {
    if (const GlobalVariable* table = constantTableAt(load->getPointerOperand())) origin = table->getInitializer();
    slot = slotOf(call, *load, layout_).value_or(kAnySlot);
  }

  if (const auto seen = known_.find({shape, kAnySlot, origin}); seen != known_.end()) return seen->second;
  if (auto named = functionsIn(*origin)) {
    keepCallable(*named, shape);
    return known_[{shape, kAnySlot, origin}] = {.functions = std::move(*named), .areAll = true};
  }

  // All slots that hold no function of this shape have the same callees.
  if (slot != kAnySlot && !functions_.contains({shape, slot})) slot = kNoSlot;
  if (slot != kNoSlot && functions_[{shape, kNoSlot}].size() > kMostRepeated) slot = kAnySlot;
  const auto [entry, isNew] = known_.try_emplace({shape, slot, nullptr});
  if (!isNew) return entry->second;
  entry->second.functions = functions_[{shape, slot}];
  if (slot != kAnySlot && slot != kNoSlot) llvm::append_range(entry->second.functions, functions_[{shape, kNoSlot}]);
  return entry->second;
}

}  // namespace ocl2spv::passes::emulate::pointers
