#include "ir/variables.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include "ir/address_spaces.h"

namespace ocl2spv::ir {

AllocaInst* addVariable(Function& function, Type* type, llvm::MaybeAlign alignment) {
  AllocaInst* variable = llvm::IRBuilder<>(&function.front(), function.front().begin()).CreateAlloca(type);
  variable->setAlignment(std::max(variable->getAlign(), alignment.valueOrOne()));
  return variable;
}

GlobalVariable* addVariable(llvm::Module& module, unsigned space, Constant* content, const llvm::Twine& name) {
  return new GlobalVariable(module, content->getType(), space == kConstantSpace, GlobalVariable::InternalLinkage,
                            content, name, nullptr, GlobalVariable::NotThreadLocal, space);
}

GlobalVariable* copyInto(unsigned space, GlobalVariable& variable) {
  auto* copy =
      new GlobalVariable(*variable.getParent(), variable.getValueType(), variable.isConstant(), variable.getLinkage(),
                         variable.hasInitializer() ? variable.getInitializer() : nullptr, "", &variable,
                         GlobalVariable::NotThreadLocal, space);
  copy->copyAttributesFrom(&variable);
  copy->copyMetadata(&variable, 0);
  return copy;
}

Value* copyOfPassed(llvm::IRBuilderBase& builder, const Argument& parameter, Value* original) {
  const llvm::DataLayout& layout = builder.GetInsertBlock()->getDataLayout();
  Type* type = parameter.getParamByValType();
  AllocaInst* copy = addVariable(builder, type, parameter.getParamAlign());
  builder.CreateMemCpy(copy, copy->getAlign(), original, parameter.getParamAlign(),
                       builder.getIntN(layout.getPointerSizeInBits(), layout.getTypeAllocSize(type)));
  return builder.CreateAddrSpaceCast(copy, parameter.getType());
}

Value* reinterpreted(llvm::IRBuilderBase& builder, Value* value, Type* type) {
  AllocaInst* variable = addVariable(builder, type->isTargetExtTy() ? value->getType() : type);
  builder.CreateStore(value, variable);
  return builder.CreateLoad(type, variable);
}

Value* hidden(llvm::IRBuilderBase& builder, Value* value) {
  AllocaInst* variable = addVariable(builder, value->getType());
  // With only one store, the variable would be open to the fault of the quirk lasting-loads.
  for (Value* content : {static_cast<Value*>(Constant::getNullValue(value->getType())), value})
    builder.CreateStore(content, variable, /*isVolatile=*/true);
  return builder.CreateLoad(value->getType(), variable, /*isVolatile=*/true);
}

void demote(PHINode& phi) {
  llvm::IRBuilder<> builder(phi.getContext());
  AllocaInst* variable = addVariable(*phi.getFunction(), phi.getType());
  for (const auto [value, from] : llvm::zip(phi.incoming_values(), phi.blocks())) {
    builder.SetInsertPoint(from->getTerminator());
    if (!llvm::isa<llvm::UndefValue>(value)) builder.CreateStore(value, variable);
  }
  builder.SetInsertPoint(phi.getParent(), phi.getParent()->getFirstNonPHIIt());
  phi.replaceAllUsesWith(builder.CreateLoad(phi.getType(), variable));
  phi.eraseFromParent();
}

void demotePhis(BasicBlock& block) {
  for (PHINode* phi : llvm::to_vector(llvm::make_pointer_range(block.phis()))) demote(*phi);
}

void restoreDominance(Function& function) {
  const llvm::DominatorTree dominators(function);
  llvm::MapVector<Instruction*, llvm::SmallVector<Use*>> cutOff;
  for (Instruction& instruction : llvm::instructions(function)) {
    for (Use& use : instruction.uses()) {
      if (!dominators.dominates(&instruction, use)) cutOff[&instruction].push_back(&use);
    }
  }
  llvm::IRBuilder<> builder(function.getContext());
  for (const auto& [definition, uses] : cutOff) {
    AllocaInst* variable = addVariable(function, definition->getType());
    builder.SetInsertPoint(*definition->getInsertionPointAfterDef());
    builder.CreateStore(definition, variable);
    // A phi must have one value for all the edges from a block.
    llvm::DenseMap<Instruction*, Value*> loads;
    for (Use* use : uses) {
      auto* place = llvm::cast<Instruction>(use->getUser());
      if (auto* phi = llvm::dyn_cast<PHINode>(place)) place = phi->getIncomingBlock(*use)->getTerminator();
      builder.SetInsertPoint(place);
      Value*& load = loads[place];
      if (load == nullptr) load = builder.CreateLoad(definition->getType(), variable);
      use->set(load);
    }
  }
}

}  // namespace ocl2spv::ir
