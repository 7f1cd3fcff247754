#include "frontend/repairs.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>

#include "input/handles.h"
#include "ir/address_spaces.h"

namespace ocl2spv::frontend {
namespace {

/// The third field only lets a linker drop a second copy of the constructor, which guards against that itself.
void repairConstructors(llvm::Module& module) {
  llvm::GlobalVariable* list = module.getNamedGlobal("llvm.global_ctors");
  if (list == nullptr || !llvm::isa<llvm::ConstantArray>(list->getInitializer())) return;
  llvm::SmallVector<llvm::Constant*> entries;
  for (llvm::Value* entry : list->getInitializer()->operand_values()) {
    auto* fields = llvm::cast<llvm::Constant>(entry);
    auto* type = llvm::cast<llvm::StructType>(fields->getType());
    entries.push_back(llvm::ConstantStruct::get(type, fields->getAggregateElement(0U), fields->getAggregateElement(1),
                                                llvm::Constant::getNullValue(type->getElementType(2))));
  }
  list->setInitializer(llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(list->getValueType()), entries));
}

}  // namespace

void repairInvalidIr(llvm::Module& module) {
  input::repairHandles(module);
  repairConstructors(module);
}

void hideOwnLibraryFunctions(llvm::Module& module) {
  const llvm::TargetLibraryInfoImpl library(module.getTargetTriple());
  llvm::AttrBuilder marks(module.getContext());
  for (const llvm::Function& function : module) {
    llvm::LibFunc known{};
    if (!function.isDeclaration() && library.getLibFunc(function.getName(), known))
      marks.addAttribute(("no-builtin-" + function.getName()).str());
  }
  for (llvm::Function& function : module) {
    if (marks.hasAttributes() && !function.isDeclaration()) function.addFnAttrs(marks);
  }
}

bool convertAfterChoosingZero(llvm::Function& function) {
  bool hasChanged = false;
  for (llvm::Instruction& choice : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (!llvm::isa<llvm::SelectInst>(choice) || !llvm::isa<llvm::FCmpInst>(choice.getOperand(0))) continue;
    const unsigned zeroAt = llvm::isa<llvm::Constant>(choice.getOperand(1)) ? 1 : 2;
    const llvm::APFloat* zero = nullptr;
    auto* conversion = llvm::dyn_cast<llvm::CastInst>(choice.getOperand(3 - zeroAt));
    if (!llvm::isa_and_present<llvm::FPExtInst, llvm::FPTruncInst>(conversion) ||
        !match(choice.getOperand(zeroAt), llvm::PatternMatch::m_APFloat(zero)) || !zero->isZero())
      continue;
    llvm::IRBuilder<> builder(&choice);
    llvm::Value* first = llvm::ConstantFP::getZero(conversion->getSrcTy(), zero->isNegative());
    llvm::Value* second = conversion->getOperand(0);
    if (zeroAt == 2) std::swap(first, second);
    llvm::Value* chosen = builder.CreateSelect(choice.getOperand(0), first, second);
    choice.replaceAllUsesWith(builder.CreateCast(conversion->getOpcode(), chosen, choice.getType()));
    choice.eraseFromParent();
    hasChanged = true;
  }
  return hasChanged;
}

void clearLocalVariables(llvm::Module& module) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == ir::kLocalSpace && variable.hasInitializer())
      variable.setInitializer(llvm::Constant::getNullValue(variable.getValueType()));
  }
}

}  // namespace ocl2spv::frontend
