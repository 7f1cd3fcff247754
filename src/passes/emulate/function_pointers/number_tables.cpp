

#include "ir/integer_images.h"
#include "passes/emulate/function_pointers/dispatch.h"

namespace ocl2spv::passes::emulate::pointers {

void unpackNumberTables(Job& job, llvm::ArrayRef<Constant*> pointers) {
  if (!job.rules.has("constant-number-pointers")) return;
  llvm::SetVector<Constant*> holders(pointers.begin(), pointers.end());
  llvm::SetVector<GlobalVariable*> variables;
  llvm::SetVector<Function*> functions;
  for (std::size_t i = 0; i < holders.size(); ++i) {
    Constant* holder = holders[i];
    for (llvm::User* user : holder->users()) {
      if (auto* variable = llvm::dyn_cast<GlobalVariable>(user)) variables.insert(variable);
      if (llvm::isa<llvm::ConstantAggregate, ConstantExpr>(user)) holders.insert(llvm::cast<Constant>(user));
      auto* instruction = llvm::dyn_cast<Instruction>(user);
      if (instruction != nullptr && llvm::isa<llvm::ConstantAggregate>(holder))
        functions.insert(instruction->getFunction());
    }
  }
  IntegerImages images(job.module);
  for (GlobalVariable* variable : variables) {
    if (Constant* image = images.of(variable->getInitializer())) variable->replaceInitializer(image);
  }
  const auto isTable = [&](const Constant* constant) {
    return llvm::isa<llvm::ConstantAggregate>(constant) && holders.contains(constant);
  };
  for (Function* function : functions) computeConstants(*function, isTable);
}

}  // namespace ocl2spv::passes::emulate::pointers
