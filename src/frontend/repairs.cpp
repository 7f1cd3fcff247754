#include "frontend/repairs.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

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

void clearLocalVariables(llvm::Module& module) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == ir::kLocalSpace && variable.hasInitializer())
      variable.setInitializer(llvm::Constant::getNullValue(variable.getValueType()));
  }
}

}  // namespace ocl2spv::frontend
