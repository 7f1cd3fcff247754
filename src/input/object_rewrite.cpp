// Types are changed in place, which leaves the IR inconsistent until the last step has looked at every operand.
#include "input/object_rewrite.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <vector>

#include "input/handles.h"
#include "ir/calls.h"
#include "ir/signatures.h"

namespace ocl2spv::input {
namespace {

llvm::Type* withElement(llvm::Type* type, llvm::Type* element) {
  if (!type->isArrayTy()) return element;
  return llvm::ArrayType::get(withElement(type->getArrayElementType(), element), type->getArrayNumElements());
}

class Rewrite {
 public:
  explicit Rewrite(const ObjectPlaces& places) : places_(places) {}

  void run(llvm::Module& module) {
    llvm::SetVector<llvm::Function*> functions;
    for (const auto& [place, type] : places_) {
      if (auto* function = llvm::dyn_cast<llvm::Function>(place)) {
        functions.insert(function);
      } else if (auto* argument = llvm::dyn_cast<llvm::Argument>(place)) {
        functions.insert(argument->getParent());
      } else if (auto* variable = llvm::dyn_cast<llvm::AllocaInst>(place)) {
        retypeVariable(*variable, type);
      } else {
        retypeValue(*place, type);
        llvm::cast<llvm::Instruction>(place)->dropUnknownNonDebugMetadata();  // Such as !nonnull.
      }
    }
    for (llvm::Function* function : functions) retypeFunction(*function);
    for (llvm::Function& function : module) fitOperands(function);
  }

 private:
  void retypeValue(llvm::Value& value, llvm::Type* type) {
    if (value.getType() == type) return;
    pointerTypes_[&value] = value.getType();
    value.mutateType(type);
  }

  static void retypeVariable(llvm::AllocaInst& variable, llvm::Type* object) {
    llvm::Type* before = variable.getAllocatedType();
    variable.setAllocatedType(withElement(before, object));
    for (llvm::User* user : variable.users()) {
      auto* element = llvm::dyn_cast<llvm::GetElementPtrInst>(user);
      if (!element || element->getSourceElementType() != before) continue;
      element->setSourceElementType(variable.getAllocatedType());
      element->setResultElementType(withElement(element->getResultElementType(), object));
    }
  }

  llvm::Type* typeOf(llvm::Value& place, llvm::Type* otherwise) const {
    llvm::Type* object = places_.lookup(&place);
    return object ? object : otherwise;
  }

  void retypeFunction(llvm::Function& old) {
    const llvm::FunctionType* before = old.getFunctionType();
    llvm::SmallVector<llvm::Type*> parameters;
    for (llvm::Argument& argument : old.args()) parameters.push_back(typeOf(argument, argument.getType()));
    auto* type = llvm::FunctionType::get(typeOf(old, old.getReturnType()), parameters, old.isVarArg());
    for (llvm::CallInst* call : ir::directCalls(old)) {
      retypeValue(*call, type->getReturnType());
      if (call->getType()->isTargetExtTy()) call->dropUnknownNonDebugMetadata();
    }
    for (const auto [argument, pointer] : llvm::zip(ir::changeSignature(old, type).args(), before->params())) {
      if (argument.getType() != pointer) pointerTypes_[&argument] = pointer;
    }
  }

  [[nodiscard]] llvm::Type* expectedType(const llvm::Use& use) const {
    const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
    const unsigned index = use.getOperandNo();
    if (llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::FreezeInst>(user)) return user->getType();
    if (llvm::isa<llvm::BitCastInst>(user) && user->getType()->isTargetExtTy()) return user->getType();
    if (llvm::isa<llvm::ReturnInst>(user)) return user->getFunction()->getReturnType();
    if (const auto* call = llvm::dyn_cast<llvm::CallInst>(user);
        call && index < call->getFunctionType()->getNumParams()) {
      return call->getFunctionType()->getParamType(index);
    }
    if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(user); store && index == 0 && !store->isAtomic()) {
      return use->getType();
    }
    llvm::Type* pointer = pointerTypes_.lookup(use.get());
    return pointer ? pointer : use->getType();
  }

  void fitOperands(llvm::Function& function) const {
    std::vector<llvm::Use*> uses;
    std::vector<llvm::Instruction*> casts;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      for (llvm::Use& use : instruction.operands()) {
        if (use->getType()->isPointerTy() || use->getType()->isTargetExtTy()) uses.push_back(&use);
      }
      if (llvm::isa<llvm::BitCastInst>(instruction) && instruction.getType()->isTargetExtTy()) {
        casts.push_back(&instruction);
      }
    }
    for (llvm::Use* use : uses) {
      if (llvm::Type* type = expectedType(*use); type != use->get()->getType()) reinterpretOperand(*use, type);
    }
    for (llvm::Instruction* cast : casts) {
      // Only unreachable code can cast a value to itself.
      llvm::Value* source = cast->getOperand(0);
      cast->replaceAllUsesWith(source == cast ? llvm::PoisonValue::get(cast->getType()) : source);
    }
    for (llvm::Instruction* cast : casts) cast->eraseFromParent();
  }

  const ObjectPlaces& places_;
  /// What each retyped value was before, for the users that still need a pointer.
  llvm::DenseMap<const llvm::Value*, llvm::Type*> pointerTypes_;
};

}  // namespace

void retypeObjects(llvm::Module& module, const ObjectPlaces& places) {
  if (!places.empty()) Rewrite(places).run(module);
}

}  // namespace ocl2spv::input
