// In SPIR-V, address space 0 exists only inside functions, yet older optimisers put their look-up tables there.
//
// Such a variable moves to constant memory, or to global memory if one of them is written or reached through a generic
// pointer. A function whose pointers to these variables never mix with other private pointers simply follows them
// there. Any other function gets a private copy, provided that the variable is constant and the copy outlives its uses.
#include "legalize/private_globals.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <string>
#include <vector>

#include "legalize/address_spaces.h"
#include "legalize/constants.h"
#include "support/refusal.h"

namespace ocl2spv::legalize {
namespace {

using llvm::GlobalVariable;
using llvm::Instruction;
using llvm::Use;
using llvm::Value;

/// How one function uses the variables.
struct Usage {
  std::vector<Use*> roots;                ///< The operands that are one of the variables.
  llvm::SetVector<Instruction*> derived;  ///< The pointers computed from them.
  std::vector<Use*> uses;                 ///< The roots, and every use of a derived pointer.
};

bool isAccess(const Use& use) {
  const llvm::User* user = use.getUser();
  if (llvm::isa<llvm::StoreInst>(user)) return use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex();
  if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(user)) return use.getOperandNo() == 0;
  return llvm::isa<llvm::LoadInst, llvm::MemIntrinsic>(user);
}

bool derivesPointer(const llvm::User* user) {
  return user->getType()->isPointerTy() &&
         llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst, llvm::BitCastInst, llvm::FreezeInst>(user);
}

bool mayOutliveCall(const Use& use) {
  if (isAccess(use) || derivesPointer(use.getUser()) || llvm::isa<llvm::ICmpInst>(use.getUser())) return false;
  const auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
  return call == nullptr || !call->isArgOperand(&use) || !call->doesNotCapture(use.getOperandNo());
}

void redeclare(llvm::MemIntrinsic& call) {
  llvm::SmallVector<llvm::Type*> parameters;
  for (const Value* argument : call.args()) parameters.push_back(argument->getType());
  llvm::SmallVector<llvm::Type*> overloads = {parameters[0], parameters[2]};
  if (llvm::isa<llvm::MemTransferInst>(call)) overloads.insert(overloads.begin() + 1, parameters[1]);
  call.setCalledFunction(llvm::Intrinsic::getOrInsertDeclaration(call.getModule(), call.getIntrinsicID(), overloads));
}

class Mover {
 public:
  explicit Mover(const Instruction*& culprit) : culprit_(culprit) {}

  void run(llvm::ArrayRef<GlobalVariable*> variables);

 private:
  void findUsers(llvm::ArrayRef<GlobalVariable*> variables);
  void trace(llvm::Function& function, Usage& usage);
  [[nodiscard]] bool canFollow(const Use& use, const Usage& usage) const;
  void follow(const Usage& usage);
  void copy(llvm::Function& function, const Usage& usage);
  void finish(GlobalVariable& variable);
  [[noreturn]] static void refuse(const Value& variable, const std::string& reason);

  const Instruction*& culprit_;
  llvm::DenseMap<const Value*, GlobalVariable*> moved_;
  llvm::SetVector<llvm::Constant*> holders_;  ///< The variables, and the constants that hold one.
  llvm::MapVector<llvm::Function*, Usage> usages_;
  unsigned space_ = kConstantSpace;
};

void Mover::refuse(const Value& variable, const std::string& reason) {
  throw Refusal(Code::UnsupportedConstruct, "the program-scope variable " + variable.getName().str() +
                                                " is in address space 0, which SPIR-V has only inside functions, and " +
                                                reason);
}

void Mover::findUsers(llvm::ArrayRef<GlobalVariable*> variables) {
  for (GlobalVariable* variable : variables) {
    variable->removeDeadConstantUsers();
    if (!variable->isConstant()) space_ = kGlobalSpace;
    holders_.insert(variable);
    moved_[variable] = nullptr;
  }
  for (std::size_t i = 0; i < holders_.size(); ++i) {
    for (llvm::User* user : holders_[i]->users()) {
      if (auto* instruction = llvm::dyn_cast<Instruction>(user)) {
        usages_[instruction->getFunction()];
      } else if (llvm::isa<llvm::GlobalValue>(user)) {
        space_ = kGlobalSpace;
      } else {
        holders_.insert(llvm::cast<llvm::Constant>(user));
      }
    }
  }
}

void Mover::trace(llvm::Function& function, Usage& usage) {
  computeConstants(function, [&](const llvm::Constant* constant) {
    return !moved_.contains(constant) && holders_.contains(const_cast<llvm::Constant*>(constant));
  });
  for (Instruction& instruction : llvm::instructions(function)) {
    for (Use& operand : instruction.operands()) {
      if (moved_.contains(operand)) usage.roots.push_back(&operand);
    }
  }
  usage.uses = usage.roots;
  for (std::size_t i = 0; i < usage.uses.size(); ++i) {
    auto* user = llvm::cast<Instruction>(usage.uses[i]->getUser());
    if (llvm::isa<llvm::AddrSpaceCastInst>(user)) space_ = kGlobalSpace;
    if (!derivesPointer(user) || !usage.derived.insert(user)) continue;
    for (Use& use : user->uses()) usage.uses.push_back(&use);
  }
}

bool Mover::canFollow(const Use& use, const Usage& usage) const {
  const llvm::User* user = use.getUser();
  if (isAccess(use) || derivesPointer(user)) return true;
  if (llvm::isa<llvm::AddrSpaceCastInst>(user)) return user->getType()->getPointerAddressSpace() == kGenericSpace;
  if (!llvm::isa<llvm::ICmpInst>(user)) return false;
  Value* other = user->getOperand(1 - use.getOperandNo());
  return moved_.contains(other) || usage.derived.contains(llvm::dyn_cast<Instruction>(other));
}

void Mover::follow(const Usage& usage) {
  for (Use* root : usage.roots) root->set(moved_.lookup(root->get()));
  for (Instruction* pointer : usage.derived) pointer->mutateType(llvm::PointerType::get(pointer->getContext(), space_));
  for (const Use* use : usage.uses) {
    if (auto* call = llvm::dyn_cast<llvm::MemIntrinsic>(use->getUser())) redeclare(*call);
  }
}

void Mover::copy(llvm::Function& function, const Usage& usage) {
  const bool isOutermost = function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL && function.use_empty();
  const bool mayDangle = !isOutermost && llvm::any_of(usage.uses, [](const Use* use) { return mayOutliveCall(*use); });
  llvm::IRBuilder<> builder(&function.front().front());
  llvm::DenseMap<Value*, llvm::AllocaInst*> copies;
  for (Use* root : usage.roots) {
    auto& variable = *llvm::cast<GlobalVariable>(root->get());
    if (mayDangle || !variable.isConstant()) {
      culprit_ = llvm::cast<Instruction>(root->getUser());
      refuse(variable, "its address goes where it cannot be followed");
    }
    llvm::AllocaInst*& copy = copies[&variable];
    if (copy == nullptr) {
      GlobalVariable* source = moved_.lookup(&variable);
      copy = builder.CreateAlloca(variable.getValueType());
      copy->setAlignment(*source->getAlign());
      const std::uint64_t size = function.getDataLayout().getTypeAllocSize(variable.getValueType());
      builder.CreateMemCpy(copy, copy->getAlign(), source, copy->getAlign(),
                           builder.getIntN(function.getDataLayout().getIndexSizeInBits(0), size));
    }
    root->set(copy);
  }
}

/// Only initialisers can still use the variable.
void Mover::finish(GlobalVariable& variable) {
  GlobalVariable* replacement = moved_.lookup(&variable);
  variable.removeDeadConstantUsers();
  while (!variable.use_empty()) {
    auto* cast = llvm::dyn_cast<llvm::ConstantExpr>(variable.user_back());
    if (cast == nullptr || cast->getOpcode() != Instruction::AddrSpaceCast) {
      refuse(variable, "an initialiser holds its address");
    }
    cast->replaceAllUsesWith(llvm::ConstantExpr::getPointerCast(replacement, cast->getType()));
    cast->destroyConstant();
  }
  replacement->takeName(&variable);
  variable.eraseFromParent();
}

void Mover::run(llvm::ArrayRef<GlobalVariable*> variables) {
  findUsers(variables);
  for (auto& [function, usage] : usages_) trace(*function, usage);
  for (GlobalVariable* variable : variables) {
    auto* replacement = new GlobalVariable(*variable->getParent(), variable->getValueType(), variable->isConstant(),
                                           variable->getLinkage(), variable->getInitializer(), "", variable,
                                           GlobalVariable::NotThreadLocal, space_);
    replacement->copyAttributesFrom(variable);
    replacement->copyMetadata(variable, 0);
    replacement->setAlignment(variable->getDataLayout().getPreferredAlign(variable));
    moved_[variable] = replacement;
  }
  for (auto& [function, usage] : usages_) {
    // Each pointer operand of a derived pointer is one of `uses`, unless it comes from somewhere else.
    std::ptrdiff_t foreignOperands = 0;
    for (const Instruction* pointer : usage.derived) {
      foreignOperands +=
          llvm::count_if(pointer->operands(), [](const Use& use) { return use->getType()->isPointerTy(); });
    }
    foreignOperands -= llvm::count_if(usage.uses, [](const Use* use) { return derivesPointer(use->getUser()); });
    if (foreignOperands == 0 && llvm::all_of(usage.uses, [&](const Use* use) { return canFollow(*use, usage); })) {
      follow(usage);
    } else {
      copy(*function, usage);
    }
  }
  for (GlobalVariable* variable : variables) finish(*variable);
}

}  // namespace

void movePrivateGlobals(llvm::Module& module, const Instruction*& culprit) {
  std::vector<GlobalVariable*> variables;
  for (GlobalVariable& variable : module.globals()) {
    const bool isForCompiler = variable.getSection() == "llvm.metadata" || variable.getName().starts_with("llvm.");
    if (variable.getAddressSpace() == kPrivateSpace && variable.hasInitializer() && !isForCompiler) {
      variables.push_back(&variable);
    }
  }
  if (!variables.empty()) Mover(culprit).run(variables);
}

}  // namespace ocl2spv::legalize
