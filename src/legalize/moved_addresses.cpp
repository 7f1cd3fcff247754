#include "legalize/moved_addresses.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <cstddef>
#include <string>

#include "builtins/registry/table.h"
#include "legalize/address_spaces.h"
#include "legalize/calls.h"
#include "legalize/variable_uses.h"
#include "mangle/source_name.h"
#include "support/refusal.h"

namespace ocl2spv::legalize {
namespace {

using llvm::CallInst;
using llvm::Function;
using llvm::Instruction;
using llvm::Use;
using llvm::Value;

[[noreturn]] void refuse(const Use& use, const std::string& problem) {
  const std::string function = mangle::sourceName(llvm::cast<Instruction>(use.getUser())->getFunction()->getName());
  throw Refusal(Code::UnsupportedConstruct, "its address " + problem + " in " + function);
}

/// The builtins that read through a pointer of any address space, which their symbol names.
bool readsAnywhere(const Function& callee) {
  if (mangle::withoutVariant(callee.getName()) == "printf") return true;
  const mangle::Signature signature = mangle::parse(callee.getName());
  const std::vector<builtins::Writes> writes = builtins::writesOf(signature);
  const bool loads = !writes.empty() && std::holds_alternative<builtins::VectorAccess>(writes[0]) &&
                     !callee.getReturnType()->isVoidTy();
  return callee.getName().contains("U3AS") && (loads || signature.name == "__spirv_ocl_printf");
}

bool takesAnySpace(const CallInst& call) {
  namespace intrinsic = llvm::Intrinsic;
  return llvm::isa<llvm::MemIntrinsic>(call) ||
         llvm::is_contained({intrinsic::masked_load, intrinsic::prefetch, intrinsic::objectsize},
                            call.getIntrinsicID());
}

class Move {
 public:
  Move(llvm::ArrayRef<Value*> objects, bool isLibrary, bool keepsGenericCasts)
      : type_(llvm::cast<llvm::PointerType>(objects.front()->getType())),
        isLibrary_(isLibrary),
        keepsGenericCasts_(keepsGenericCasts || isPrivate()),
        pointers_(objects.begin(), objects.end()) {}

  void run() {
    for (std::size_t next = 0; next < pointers_.size();) {
      for (Use& use : pointers_[next++]->uses()) follow(use);
    }
    for (const Use* input : inputs_) checkJoinable(*input);
    for (Use* input : inputs_) {
      if (!pointers_.contains(input->get())) input->set(llvm::ConstantPointerNull::get(type_));
    }
    for (Value* pointer : pointers_) pointer->mutateType(type_);
    for (llvm::AllocaInst* slot : slots_) slot->setAllocatedType(type_);
    for (CallInst* call : builtinCalls_) redeclareCallee(*call);
    for (Function* function : functions_) retype(*function);
    for (Value* pointer : pointers_) {
      if (auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastInst>(pointer)) {
        cast->replaceAllUsesWith(cast->getOperand(0));
        cast->eraseFromParent();
      }
    }
  }

 private:
  [[nodiscard]] bool isPrivate() const { return type_->getAddressSpace() == kPrivateSpace; }

  void follow(Use& use) {
    auto& user = *llvm::cast<Instruction>(use.getUser());
    if (llvm::isa<llvm::LoadInst>(user)) return;
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&user)) {
      if (use.getOperandNo() == 0) followStore(use, *store);
    } else if (auto* call = llvm::dyn_cast<CallInst>(&user)) {
      followCall(use, *call);
    } else if (llvm::isa<llvm::ReturnInst>(user)) {
      followReturn(use, *user.getFunction());
    } else if (llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::ICmpInst>(user)) {
      followMeeting(user);
    } else if (user.getType()->isPointerTy() &&
               llvm::isa<llvm::GetElementPtrInst, llvm::CastInst, llvm::FreezeInst>(user)) {
      const bool isLegalCast = keepsGenericCasts_ && llvm::isa<llvm::AddrSpaceCastInst>(user) &&
                               user.getType()->getPointerAddressSpace() == kGenericSpace;
      if (!isLegalCast) pointers_.insert(&user);
    } else {
      refuse(use, std::string("is an operand of ") + user.getOpcodeName());
    }
  }

  void followMeeting(Instruction& meeting) {
    if (!meetings_.insert(&meeting).second) return;
    if (!llvm::isa<llvm::ICmpInst>(meeting)) pointers_.insert(&meeting);
    for (Use& operand : meeting.operands()) {
      if (operand->getType()->isPointerTy()) inputs_.push_back(&operand);
    }
  }

  void followStore(const Use& use, llvm::StoreInst& store) {
    auto* slot = llvm::dyn_cast<llvm::AllocaInst>(store.getPointerOperand());
    if (slots_.contains(slot)) return;
    if (slot == nullptr || !isPointerSlot(*slot)) refuse(use, "is stored");
    slots_.insert(slot);
    for (llvm::User* access : slot->users()) {
      if (llvm::isa<llvm::LoadInst>(access)) pointers_.insert(access);
      if (llvm::isa<llvm::StoreInst>(access)) inputs_.push_back(&access->getOperandUse(0));
    }
  }

  void followCall(const Use& use, CallInst& call) {
    Function* callee = call.getCalledFunction();
    if (llvm::isa<llvm::AssumeInst>(call)) return;
    if (callee == nullptr || !call.isArgOperand(&use)) refuse(use, "goes to an indirect call");
    if (use.getOperandNo() >= callee->arg_size()) return;  // An argument of printf.
    if (callee->isDeclaration()) {
      if (!takesAnySpace(call) && !readsAnywhere(*callee)) {
        refuse(use, "is passed to " + mangle::sourceName(callee->getName()));
      }
      builtinCalls_.insert(&call);
    } else if (pointers_.insert(callee->getArg(use.getOperandNo()))) {
      changeSignature(use, *callee);
      for (llvm::User* caller : callee->users()) inputs_.push_back(&caller->getOperandUse(use.getOperandNo()));
    }
  }

  void followReturn(const Use& use, Function& function) {
    if (!returning_.insert(&function).second) return;
    changeSignature(use, function);
    pointers_.insert_range(function.users());
    for (llvm::BasicBlock& block : function) {
      if (llvm::isa<llvm::ReturnInst>(block.back())) inputs_.push_back(&block.back().getOperandUse(0));
    }
  }

  void changeSignature(const Use& use, Function& function) {
    if (!functions_.insert(&function)) return;
    function.removeDeadConstantUsers();
    const bool isKernel = function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
    const bool isOnlyCalled = llvm::all_of(function.uses(), [&](const Use& other) {
      const auto* call = llvm::dyn_cast<CallInst>(other.getUser());
      return call != nullptr && call->isCallee(&other) && call->getFunctionType() == function.getFunctionType();
    });
    if (isKernel || !isOnlyCalled || (isLibrary_ && !function.hasLocalLinkage())) {
      refuse(use,
             "would change the signature of " + mangle::sourceName(function.getName()) + ", which others depend on,");
    }
  }

  void checkJoinable(const Use& input) const {
    if (pointers_.contains(input.get())) return;
    const auto* constant = llvm::dyn_cast<llvm::Constant>(input->stripPointerCasts());
    if (constant == nullptr || !llvm::isa<llvm::ConstantPointerNull, llvm::UndefValue>(constant)) {
      refuse(input, "is mixed with a pointer to other memory");
    }
  }

  void retype(Function& old) const {
    llvm::SmallVector<llvm::Type*> parameters;
    for (const llvm::Argument& argument : old.args()) parameters.push_back(argument.getType());
    llvm::Type* result = returning_.contains(&old) ? type_ : old.getReturnType();
    Function& function = changeType(old, llvm::FunctionType::get(result, parameters, old.isVarArg()));
    for (llvm::User* caller : function.users())
      llvm::cast<CallInst>(caller)->mutateFunctionType(function.getFunctionType());
  }

  llvm::PointerType* type_;
  bool isLibrary_;
  bool keepsGenericCasts_;
  llvm::SetVector<Value*> pointers_;
  llvm::SmallVector<Use*> inputs_;  ///< Each must be among the pointers, or null.
  llvm::SmallPtrSet<const Instruction*, 8> meetings_;
  llvm::SetVector<llvm::AllocaInst*> slots_;
  llvm::SetVector<CallInst*> builtinCalls_;
  llvm::SetVector<Function*> functions_;
  llvm::SmallPtrSet<const Function*, 4> returning_;
};

}  // namespace

void followMovedAddresses(llvm::ArrayRef<Value*> objects, bool isLibrary, bool keepsGenericCasts) {
  if (!objects.empty()) Move(objects, isLibrary, keepsGenericCasts).run();
}

}  // namespace ocl2spv::legalize
