// A flood fill along the edges that copy a value, in both directions. Its work grows with the number of objects, not
// with the module. It need not be complete: where it stops, the value's bits are carried over through memory.
#include "input/object_flow.h"

#include <llvm/IR/Instructions.h>

#include <vector>

namespace ocl2spv::input {
namespace {

bool isCopy(const llvm::Value* value) {
  return llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::FreezeInst, llvm::BitCastInst>(value);
}

bool isDerivedAddress(const llvm::Value* value) {
  return llvm::isa<llvm::GetElementPtrInst, llvm::BitCastInst, llvm::AddrSpaceCastInst>(value);
}

// The private variable behind an address, if it is a pointer or an array of them. Block literals and other structs keep
// their pointer members, which are read and written as objects through a cast address.
llvm::AllocaInst* variableAt(llvm::Value* address) {
  // Unreachable code may derive an address from itself.
  constexpr int kLongestDerivation = 16;
  for (int step = 0; step < kLongestDerivation && isDerivedAddress(address); ++step) {
    address = llvm::cast<llvm::Instruction>(address)->getOperand(0);
  }
  auto* variable = llvm::dyn_cast<llvm::AllocaInst>(address);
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

  static std::vector<llvm::CallInst*> callsOf(llvm::Function& function) {
    std::vector<llvm::CallInst*> calls;
    for (llvm::User* user : function.materialized_users()) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(user);
      if (call && call->getCalledFunction() == &function) calls.push_back(call);
    }
    return calls;
  }

  void spreadFromResult(llvm::Function& function) {
    for (llvm::CallInst* call : callsOf(function)) spreadToUsers(*call);
    for (llvm::BasicBlock& block : function) {
      if (auto* exit = llvm::dyn_cast<llvm::ReturnInst>(block.getTerminator())) addValue(exit->getReturnValue());
    }
  }

  void spreadFromVariable(llvm::AllocaInst& variable) {
    for (std::vector<llvm::Value*> addresses = {&variable}; !addresses.empty();) {
      llvm::Value* address = addresses.back();
      addresses.pop_back();
      for (llvm::User* user : address->users()) {
        auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
        if (store && store->getPointerOperand() == address) addValue(store->getValueOperand());
        if (llvm::isa<llvm::LoadInst>(user)) addValue(user);
        if (isDerivedAddress(user)) addresses.push_back(user);
      }
    }
  }

  void spreadToSources(llvm::Value& value) {
    if (auto* argument = llvm::dyn_cast<llvm::Argument>(&value)) {
      for (llvm::CallInst* call : callsOf(*argument->getParent())) addValue(call->getArgOperand(argument->getArgNo()));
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
      const auto* call = llvm::dyn_cast<llvm::CallInst>(user);
      llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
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
