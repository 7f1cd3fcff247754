// A flood fill along the edges that copy a value, in both directions. Its work grows with the number of objects, not
// with the module. It need not be complete: where it stops, the value's bits are carried over through memory.
#include "input/object_flow.h"

#include <llvm/IR/Instructions.h>

#include "ir/calls.h"
#include "ir/flow.h"

namespace ocl2spv::input {
namespace {

bool isCopy(const llvm::Value* value) { return ir::isDerived(value, ir::kChoices | ir::kCopies); }

// The private variable behind an address, if it is a pointer or an array of them. Block literals and other structs keep
// their pointer members, which are read and written as objects through a cast address.
llvm::AllocaInst* variableAt(llvm::Value* address) {
  auto* variable = llvm::dyn_cast<llvm::AllocaInst>(ir::baseOf(address));
  if (!variable) return nullptr;
  const llvm::Type* element = variable->getAllocatedType();
  while (element->isArrayTy()) element = element->getArrayElementType();
  return element->isPointerTy() ? variable : nullptr;
}

// A builtin's signature is fixed, whatever is passed to it.
bool mayChange(const llvm::Function& function) {
  if (!function.isDeclaration()) return true;
  return !function.isIntrinsic() && !function.getName().starts_with("_") && !function.isVarArg();
}

class Flood {
 public:
  void seed(llvm::Function& function, const ObjectSignature& signature) {
    for (unsigned index = 0; index < signature.size(); ++index) {
      llvm::Value* place = index == 0 ? static_cast<llvm::Value*>(&function) : function.getArg(index - 1);
      if (signature[index]) places_.try_emplace(place, signature[index]);
    }
  }

  ObjectPlaces spread() && {
    // The map is its own work list: it keeps the order of insertion.
    for (std::size_t next = 0; next < places_.size(); ++next) {
      llvm::Value* place = places_.begin()[next].first;
      type_ = places_.begin()[next].second;
      if (auto* function = llvm::dyn_cast<llvm::Function>(place)) {
        spreadFromResult(*function);
      } else if (auto* variable = llvm::dyn_cast<llvm::AllocaInst>(place)) {
        spreadFromVariable(*variable);
      } else {
        spreadToSources(*place);
        spreadToUsers(*place);
      }
    }
    return std::move(places_);
  }

 private:
  void add(llvm::Value* place) {
    if (place) places_.try_emplace(place, type_);
  }

  void addValue(llvm::Value* value) {
    if (!value->getType()->isPointerTy()) return;
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(value)) {
      if (call->getCalledFunction() && mayChange(*call->getCalledFunction())) add(call->getCalledFunction());
    } else if (const auto* argument = llvm::dyn_cast<llvm::Argument>(value)) {
      if (mayChange(*argument->getParent()) && !argument->hasPointeeInMemoryValueAttr()) add(value);
    } else if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(value); load ? !load->isAtomic() : isCopy(value)) {
      add(value);
    }
  }

  void spreadFromResult(llvm::Function& function) {
    for (llvm::CallInst* call : ir::directCalls(function)) spreadToUsers(*call);
    for (const llvm::Use* result : ir::resultsOf(function)) addValue(*result);
  }

  void spreadFromVariable(llvm::AllocaInst& variable) {
    for (const llvm::Use* use : ir::followOnward(&variable, ir::kCasts | ir::kOffsets).ends) {
      llvm::User* access = use->getUser();
      if (ir::isLoadOrStore(*use)) addValue(llvm::isa<llvm::LoadInst>(access) ? access : access->getOperand(0));
    }
  }

  void spreadToSources(llvm::Value& value) {
    if (auto* argument = llvm::dyn_cast<llvm::Argument>(&value)) {
      for (const llvm::Use* given : ir::argumentsFor(*argument)) addValue(*given);
    } else if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&value)) {
      add(variableAt(load->getPointerOperand()));
    } else {
      for (llvm::Value* operand : llvm::cast<llvm::Instruction>(value).operands()) addValue(operand);
    }
  }

  void spreadToUsers(llvm::Value& value) {
    for (llvm::Use& use : value.uses()) {
      auto* user = llvm::cast<llvm::Instruction>(use.getUser());
      if (isCopy(user)) addValue(user);
      if (llvm::isa<llvm::ReturnInst>(user)) add(user->getFunction());
      if (llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == 0) add(variableAt(user->getOperand(1)));
      llvm::Function* callee = ir::calleeOf(user);
      if (callee && use.getOperandNo() < callee->arg_size()) addValue(callee->getArg(use.getOperandNo()));
    }
  }

  ObjectPlaces places_;
  llvm::Type* type_ = nullptr;
};

}  // namespace

ObjectPlaces traceObjects(llvm::Module& module, const ObjectSignatures& typedPointers) {
  Flood flood;
  for (llvm::Function& function : module) {
    const auto known = typedPointers.find(&function);
    flood.seed(function, known != typedPointers.end() ? known->second : objectsByName(function));
  }
  return std::move(flood).spread();
}

}  // namespace ocl2spv::input
