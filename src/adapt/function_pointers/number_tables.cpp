#include "adapt/function_pointers/number_tables.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instruction.h>

#include "adapt/integer_images.h"
#include "legalize/constants.h"

namespace ocl2spv::adapt::pointers {

using llvm::Constant;

void unpackNumberTables(const llvm::Module& module, llvm::ArrayRef<Constant*> pointers) {
  llvm::SetVector<Constant*> holders(pointers.begin(), pointers.end());
  llvm::SetVector<llvm::GlobalVariable*> variables;
  llvm::SetVector<llvm::Function*> functions;
  for (std::size_t i = 0; i < holders.size(); ++i) {
    Constant* holder = holders[i];
    for (llvm::User* user : holder->users()) {
      if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(user)) variables.insert(variable);
      if (llvm::isa<llvm::ConstantAggregate, llvm::ConstantExpr>(user)) holders.insert(llvm::cast<Constant>(user));
      auto* instruction = llvm::dyn_cast<llvm::Instruction>(user);
      if (instruction != nullptr && llvm::isa<llvm::ConstantAggregate>(holder))
        functions.insert(instruction->getFunction());
    }
  }
  IntegerImages images(module);
  for (llvm::GlobalVariable* variable : variables) {
    if (Constant* image = images.of(variable->getInitializer())) variable->replaceInitializer(image);
  }
  const auto isTable = [&](const Constant* constant) {
    return llvm::isa<llvm::ConstantAggregate>(constant) && holders.contains(constant);
  };
  for (llvm::Function* function : functions) legalize::computeConstants(*function, isTable);
}

}  // namespace ocl2spv::adapt::pointers
