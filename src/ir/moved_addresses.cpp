#include "ir/moved_addresses.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <string>

#include "ir/address_spaces.h"
#include "ir/builtin_calls.h"
#include "ir/calls.h"
#include "ir/signatures.h"
#include "mangle/source_name.h"
#include "support/refusal.h"

namespace ocl2spv::ir {
namespace {

[[noreturn]] void refuse(const Use& use, const std::string& problem) {
  const std::string function = mangle::sourceName(llvm::cast<Instruction>(use.getUser())->getFunction()->getName());
  throw Refusal(Code::UnsupportedConstruct, "its address " + problem + " in " + function);
}

bool takesAnySpace(const CallInst& call) {
  namespace intrinsic = llvm::Intrinsic;
  return llvm::isa<llvm::MemIntrinsic>(call) || builtins::readsAnySpace(call.getCalledOperand()->getName()) ||
         llvm::is_contained({intrinsic::masked_load, intrinsic::prefetch, intrinsic::objectsize},
                            call.getIntrinsicID());
}

/// A comparison is a meeting of two pointers, as a phi is.
void checkEnd(Use& use, Uses& inlets) {
  auto& user = *llvm::cast<Instruction>(use.getUser());
  if (isLoadOrStore(use) || llvm::isa<llvm::AssumeInst, llvm::AddrSpaceCastInst>(user)) return;
  if (llvm::isa<llvm::ICmpInst>(user)) return inlets.push_back(&user.getOperandUse(1 - use.getOperandNo()));
  if (llvm::isa<StoreInst>(user)) refuse(use, "is stored");
  const auto* call = llvm::dyn_cast<CallInst>(&user);
  if (call == nullptr) refuse(use, std::string("is an operand of ") + user.getOpcodeName());
  const Function* callee = call->getCalledFunction();
  if (callee == nullptr || !call->isArgOperand(&use)) refuse(use, "goes to an indirect call");
  const bool isPrinted = use.getOperandNo() >= callee->arg_size();
  if (!isPrinted && !takesAnySpace(*call)) refuse(use, "is passed to " + mangle::sourceName(callee->getName()));
}

/// Those whose parameters or results are on the trail, and have yet to change.
Functions functionsOn(const Trail& trail, unsigned space) {
  Functions functions = trail.returning;
  for (Value* value : trail.values) {
    auto* parameter = llvm::dyn_cast<Argument>(value);
    if (parameter != nullptr && parameter->getType()->getPointerAddressSpace() != space)
      functions.insert(parameter->getParent());
  }
  return functions;
}

void checkSignature(Function& function, bool isLibrary) {
  function.removeDeadConstantUsers();
  const bool isOnlyCalled = directCalls(function).size() == function.getNumUses();
  if (!isKernel(function) && isOnlyCalled && (!isLibrary || function.hasLocalLinkage())) return;
  throw Refusal(Code::UnsupportedConstruct, "its address would change the signature of " +
                                                mangle::sourceName(function.getName()) + ", which others depend on");
}

}  // namespace

void moveTo(unsigned space, const Trail& trail) {
  const Functions functions = functionsOn(trail, space);
  const auto pointer = [&](const Value* value) { return llvm::PointerType::get(value->getContext(), space); };
  for (Value* value : trail.values) value->mutateType(pointer(value));
  for (AllocaInst* variable : trail.variables) variable->setAllocatedType(pointer(variable));
  for (const Use* end : trail.ends) {
    const Function* callee = calleeOf(end->getUser());
    if (callee != nullptr && callee->isDeclaration()) redeclareCallee(*llvm::cast<CallInst>(end->getUser()));
  }
  for (Value* value : trail.values) {
    if (auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastInst>(value)) {
      cast->replaceAllUsesWith(cast->getOperand(0));
      cast->eraseFromParent();
    }
  }
  for (Function* old : functions) {
    llvm::SmallVector<Type*> parameters;
    for (const Argument& argument : old->args()) parameters.push_back(argument.getType());
    Type* result = trail.returning.contains(old) ? pointer(old) : old->getReturnType();
    changeSignature(*old, llvm::FunctionType::get(result, parameters, old->isVarArg()));
  }
}

void followMovedAddresses(llvm::ArrayRef<Value*> objects, bool isLibrary, bool keepsGenericCasts) {
  if (objects.empty()) return;
  auto* type = llvm::cast<llvm::PointerType>(objects.front()->getType());
  const unsigned space = type->getAddressSpace();
  const Ways casts = keepsGenericCasts || space == kPrivateSpace ? Ways{kToSpecific} : kCasts;
  const Trail trail = followOnward(objects, kWithinSpace | casts | kCalls | kPlainVariables);
  Uses inlets = trail.inlets();
  for (Use* end : trail.ends) checkEnd(*end, inlets);
  for (Function* function : functionsOn(trail, space)) checkSignature(*function, isLibrary);
  llvm::erase_if(inlets, [&](const Use* inlet) { return trail.values.contains(*inlet); });
  for (const Use* inlet : inlets) {
    if (!llvm::isa<llvm::ConstantPointerNull, llvm::UndefValue>(inlet->get()->stripPointerCasts()))
      refuse(*inlet, "is mixed with a pointer to other memory");
  }
  for (Use* inlet : inlets) inlet->set(llvm::ConstantPointerNull::get(type));
  moveTo(space, trail);
}

}  // namespace ocl2spv::ir
