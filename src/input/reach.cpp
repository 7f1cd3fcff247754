#include "input/reach.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Error.h>

#include <vector>

#include "support/refusal.h"

namespace ocl2spv::input {

void keepReached(llvm::Module& module, llvm::ArrayRef<llvm::GlobalValue*> roots) {
  llvm::DenseSet<const llvm::Value*> reached;
  std::vector<llvm::Constant*> pending;
  const auto reach = [&](llvm::Value* value) {
    auto* constant = llvm::dyn_cast_if_present<llvm::Constant>(value);
    if (constant && !llvm::isa<llvm::ConstantData>(constant) && reached.insert(constant).second) {
      pending.push_back(constant);
    }
  };
  for (llvm::GlobalValue* root : roots) reach(root);
  while (!pending.empty()) {
    llvm::Constant* constant = pending.back();
    pending.pop_back();
    if (auto* function = llvm::dyn_cast<llvm::Function>(constant)) {
      if (llvm::Error error = function->materialize()) throw Refusal(Code::DamagedInput, toString(std::move(error)));
      for (llvm::Instruction& instruction : llvm::instructions(*function)) {
        for (llvm::Value* operand : instruction.operands()) reach(operand);
      }
    }
    for (llvm::Value* operand : constant->operands()) reach(operand);
  }
  std::vector<llvm::GlobalValue*> dead;
  for (llvm::GlobalValue& global : module.global_values()) {
    if (!reached.contains(&global)) dead.push_back(&global);
  }
  for (llvm::GlobalValue* global : dead) {
    if (auto* function = llvm::dyn_cast<llvm::Function>(global))
      function->dropAllReferences();
    else if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(global))
      variable->dropAllReferences();
    else
      global->dropAllReferences();
  }
  for (llvm::GlobalValue* global : dead) global->eraseFromParent();
}

}  // namespace ocl2spv::input
