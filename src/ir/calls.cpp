#include "ir/calls.h"

#include <llvm/IR/InstIterator.h>

namespace ocl2spv::ir {

Function* definedCallee(const Value* value) {
  Function* callee = calleeOf(value);
  return callee != nullptr && !callee->isDeclaration() ? callee : nullptr;
}

bool isCallee(const Use& use) {
  const auto* call = llvm::dyn_cast<CallInst>(use.getUser());
  return call != nullptr && call->isCallee(&use);
}

Calls directCalls(const Function& function) {
  Calls calls;
  for (const Use& use : function.materialized_uses()) {
    if (isCallee(use) && calleeOf(use.getUser()) != nullptr) calls.push_back(llvm::cast<CallInst>(use.getUser()));
  }
  return calls;
}

Calls callsIn(Function& caller, FunctionTest isChosen) {
  Calls calls;
  for (Instruction& instruction : llvm::instructions(caller)) {
    const Function* callee = calleeOf(&instruction);
    if (callee != nullptr && (!isChosen || isChosen(*callee))) calls.push_back(llvm::cast<CallInst>(&instruction));
  }
  return calls;
}

llvm::SmallVector<Use*> resultsOf(Function& function) {
  llvm::SmallVector<Use*> results;
  for (BasicBlock& block : function) {
    if (llvm::isa<llvm::ReturnInst>(block.back()))
      llvm::append_range(results, make_pointer_range(block.back().operands()));
  }
  return results;
}

Functions functionsWhere(llvm::Module& module, FunctionTest holds) {
  return {llvm::from_range, llvm::make_pointer_range(llvm::make_filter_range(module, holds))};
}

Functions withCallers(Functions functions, llvm::function_ref<void(Function&, Functions&)> addOthers) {
  for (std::size_t i = 0; i < functions.size(); ++i) {
    for (CallInst* call : directCalls(*functions[i])) functions.insert(call->getFunction());
    if (addOthers) addOthers(*functions[i], functions);
  }
  return functions;
}

Functions withCallees(Functions functions) {
  if (functions.empty()) return functions;
  // Read off the uses, which are far fewer than the instructions.
  llvm::DenseMap<const Function*, llvm::SmallVector<Function*, 4>> callees;
  for (Function& callee : *functions.front()->getParent()) {
    for (const CallInst* call : directCalls(callee)) callees[call->getFunction()].push_back(&callee);
  }
  for (std::size_t i = 0; i < functions.size(); ++i) functions.insert_range(callees[functions[i]]);
  return functions;
}

Graph<Value*> callGraphOf(const Functions& functions) {
  const auto isNode = [&](const Function& function) {
    return !function.isDeclaration() && functions.contains(&function);
  };
  Graph<Value*> graph;
  for (Function* caller : functions) {
    if (isNode(*caller)) graph.add(caller);
    for (const CallInst* call : callsIn(*caller, isNode)) graph.addEdge(caller, call->getCalledFunction());
  }
  return graph;
}

void eraseUncalled(Functions pending, FunctionTest mayGo) {
  while (!pending.empty()) {
    Function* function = pending.pop_back_val();
    if (!function->use_empty() || !mayGo(*function)) continue;
    for (const CallInst* call : callsIn(*function)) pending.insert(call->getCalledFunction());
    function->eraseFromParent();
  }
}

void eraseAllBut(llvm::Module& module, llvm::function_ref<bool(llvm::GlobalValue&)> isKept) {
  llvm::SmallVector<llvm::GlobalValue*> others;
  for (llvm::GlobalValue& global : module.global_values()) {
    if (isKept(global)) continue;
    others.push_back(&global);
    if (auto* function = llvm::dyn_cast<Function>(&global)) {
      if (!function->empty() || function->getNumOperands() != 0) function->dropAllReferences();
    } else {
      global.dropAllReferences();
    }
  }
  for (llvm::GlobalValue* global : others) global->eraseFromParent();
}

}  // namespace ocl2spv::ir
