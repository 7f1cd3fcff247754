// A call through a pointer cannot take the flag by which a trap ends its callers, so such a callee is also called by
// name, as is one for the quirk group-work-by-address. And SPIR-V cannot say at such a call that an argument is copied
// or extended, so a function that expects either is reached through one that does not.
#include "ir/folded_tables.h"
#include "ir/variable_uses.h"
#include "passes/emulate/function_pointers/dispatch.h"
#include "passes/emulate/function_pointers/forwarding.h"

namespace ocl2spv::passes::emulate::pointers {
namespace {

/// The users of local variables, and the builtins at which a group meets.
Functions groupWorkOf(llvm::Module& module) {
  Functions found = functionsWhere(module, isMeeting);
  llvm::SmallVector<GlobalVariable*> variables;
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == kLocalSpace) variables.push_back(&variable);
  }
  for (llvm::SmallPtrSet<GlobalVariable*, 4> tables; !variables.empty();) {
    const VariableUses uses(std::exchange(variables, {}));
    found.insert_range(uses.functions());
    llvm::copy_if(uses.tables(), std::back_inserter(variables),
                  [&](auto* table) { return tables.insert(table).second; });
  }
  return found;
}

Functions withAllCallers(Functions found, llvm::ArrayRef<Site> sites) {
  llvm::DenseMap<const Callees*, llvm::SmallVector<Function*>> callers;
  llvm::DenseMap<const Function*, llvm::SmallVector<const Callees*>> memberships;
  for (const Site& site : sites) {
    if (!callers.contains(site.callees)) {
      for (const Function* callee : site.callees->functions) memberships[callee].push_back(site.callees);
    }
    callers[site.callees].push_back(site.call->getFunction());
  }
  return withCallers(std::move(found), [&](Function& function, Functions& all) {
    for (const Callees* callees : memberships.lookup(&function)) all.insert_range(std::exchange(callers[callees], {}));
  });
}

llvm::MDNode* listOf(llvm::LLVMContext& context, llvm::ArrayRef<Function*> functions) {
  llvm::SmallVector<llvm::Metadata*> operands;
  for (Function* function : functions) operands.push_back(llvm::ValueAsMetadata::get(function));
  return llvm::MDNode::getDistinct(context, operands);
}

/// Null if no callee must be called by name.
Function* addComparisons(const Site& site, const Functions& byName, llvm::MDNode* callees) {
  const auto isByName = [&](Function* callee) { return byName.contains(callee); };
  if (llvm::none_of(site.callees->functions, isByName)) return nullptr;
  Function& dispatcher = addDispatcher(*site.call, site.call->getCalledOperand()->getType());
  Value* pointer = dispatcher.getArg(0);
  llvm::IRBuilder<> builder(&dispatcher.front());
  for (Function* callee : llvm::make_filter_range(site.callees->functions, isByName)) {
    auto* same = BasicBlock::Create(builder.getContext(), "", &dispatcher);
    auto* other = BasicBlock::Create(builder.getContext(), "", &dispatcher);
    builder.CreateCondBr(builder.CreateICmpEQ(pointer, ConstantExpr::getPointerCast(callee, pointer->getType())), same,
                         other);
    builder.SetInsertPoint(same);
    forward(builder, callee);
    builder.SetInsertPoint(other);
  }
  forward(builder, {site.call->getFunctionType(), pointer}).setMetadata(kCalleesKind, callees);
  return &dispatcher;
}

bool needsPlainForm(const Function& function) {
  if (isBuiltin(function)) return true;
  return llvm::any_of(function.args(), [](const Argument& argument) {
    return argument.hasByValAttr() || argument.hasZExtAttr() || argument.hasSExtAttr();
  });
}

void markOrWrap(Function& function) {
  if (!needsPlainForm(function) || function.isVarArg()) return function.addFnAttr(kPointedTo);
  Function& plain =
      addFunction(*function.getParent(), function.getFunctionType(), "ocl2spv.plain." + function.getName());
  function.removeFnAttr(kPointedTo);
  plain.addFnAttr(kPointedTo);
  plain.mutateType(function.getType());
  function.replaceUsesWithIf(&plain, [](const Use& use) { return !isCallee(use); });
  llvm::IRBuilder<> builder(&plain.front());
  forward(builder, &function);
}

}  // namespace

bool pointsToGroupWork(llvm::Module& module, llvm::ArrayRef<Function*> pointedTo, llvm::ArrayRef<Site> sites) {
  const Functions found = withAllCallers(groupWorkOf(module), sites);
  return llvm::any_of(pointedTo, [&](Function* function) { return found.contains(function); });
}

void useAddresses(Job& job, llvm::ArrayRef<Function*> pointedTo, llvm::ArrayRef<Site> sites) {
  llvm::Module& module = job.module;
  Functions byName =
      functionsWhere(module, [](const Function& one) { return one.isDeclaration() && one.doesNotReturn(); });
  if (job.rules.has("group-work-by-address")) byName.insert_range(groupWorkOf(module));
  byName = withAllCallers(std::move(byName), sites);
  llvm::DenseMap<const Callees*, llvm::MDNode*> lists;
  llvm::DenseMap<std::tuple<const Callees*, Type*, Type*>, Function*> dispatchers;
  for (const Site& site : sites) {
    llvm::MDNode*& list = lists[site.callees];
    if (list == nullptr) list = listOf(module.getContext(), site.callees->functions);
    Value* pointer = site.call->getCalledOperand();
    const auto [entry, isNew] =
        dispatchers.try_emplace({site.callees, site.call->getFunctionType(), pointer->getType()});
    if (isNew) entry->second = addComparisons(site, byName, list);
    if (entry->second != nullptr) {
      replaceWithDispatch(*site.call, *entry->second, pointer);
    } else {
      site.call->setMetadata(kCalleesKind, list);
    }
  }
  const FoldedTables tables(module);
  for (Function* function : pointedTo) markOrWrap(*function);
}

}  // namespace ocl2spv::passes::emulate::pointers
