// A call through a pointer cannot take the flag by which a trap ends its callers, and Intel's runtime gets barriers and
// local variables wrong behind one. So such a callee is also called by name. And SPIR-V cannot say at such a call that
// an argument is copied or extended, so a function that expects either is reached through one that does not.
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Constants.h>

#include "adapt/function_pointers/dispatch.h"
#include "adapt/function_pointers/forwarding.h"
#include "builtins/registry/meetings.h"
#include "builtins/registry/registry.h"
#include "legalize/address_spaces.h"
#include "legalize/calls.h"
#include "support/folded_tables.h"
#include "support/function_marks.h"

namespace ocl2spv::adapt::pointers {
namespace {

using llvm::CallInst;
using llvm::Function;
using Functions = llvm::SetVector<Function*>;

Functions usersOfLocalVariables(llvm::Module& module) {
  llvm::SetVector<llvm::Constant*> addresses;
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() == legalize::kLocalSpace) addresses.insert(&variable);
  }
  Functions found;
  for (std::size_t i = 0; i < addresses.size(); ++i) {
    for (llvm::User* user : addresses[i]->users()) {
      if (auto* constant = llvm::dyn_cast<llvm::Constant>(user)) addresses.insert(constant);
      if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(user)) found.insert(instruction->getFunction());
    }
  }
  return found;
}

/// The given functions, the builtins at which a group meets, and all functions that lead to either.
Functions withMeetingsAndCallers(Functions found, llvm::Module& module, llvm::ArrayRef<Site> sites) {
  for (Function& function : module) {
    if (isMeeting(function)) found.insert(&function);
  }

  llvm::DenseMap<const Callees*, llvm::SmallVector<Function*>> callers;
  llvm::DenseMap<const Function*, llvm::SmallVector<const Callees*>> memberships;
  for (const Site& site : sites) {
    if (!callers.contains(site.callees)) {
      for (const Function* callee : site.callees->functions) memberships[callee].push_back(site.callees);
    }
    callers[site.callees].push_back(site.call->getFunction());
  }
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Function* function = found[i];
    for (CallInst* call : legalize::directCalls(*function)) found.insert(call->getFunction());
    for (const Callees* callees : memberships.lookup(function)) found.insert_range(std::exchange(callers[callees], {}));
  }
  return found;
}

/// Those that lead to a trap, to a barrier or to a local variable.
Functions functionsToCallByName(llvm::Module& module, llvm::ArrayRef<Site> sites) {
  Functions found = usersOfLocalVariables(module);
  for (Function& function : module) {
    if (function.isDeclaration() && function.doesNotReturn() && !function.use_empty()) found.insert(&function);
  }
  return withMeetingsAndCallers(std::move(found), module, sites);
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
  llvm::Value* pointer = dispatcher.getArg(0);
  llvm::IRBuilder<> builder(&dispatcher.front());
  for (Function* callee : llvm::make_filter_range(site.callees->functions, isByName)) {
    auto* same = llvm::BasicBlock::Create(builder.getContext(), "", &dispatcher);
    auto* other = llvm::BasicBlock::Create(builder.getContext(), "", &dispatcher);
    builder.CreateCondBr(builder.CreateICmpEQ(pointer, llvm::ConstantExpr::getPointerCast(callee, pointer->getType())),
                         same, other);
    builder.SetInsertPoint(same);
    forward(builder, callee);
    builder.SetInsertPoint(other);
  }
  forward(builder, {site.call->getFunctionType(), pointer}).setMetadata(kCalleesKind, callees);
  return &dispatcher;
}

bool needsPlainForm(const Function& function) {
  if (function.isDeclaration() && builtins::namesBuiltin(mangle::parse(function.getName()))) return true;
  return llvm::any_of(function.args(), [](const llvm::Argument& argument) {
    return argument.hasByValAttr() || argument.hasZExtAttr() || argument.hasSExtAttr();
  });
}

void markOrWrap(Function& function) {
  if (!needsPlainForm(function) || function.isVarArg()) return function.addFnAttr(kPointedTo);
  Function& plain =
      addForwarder(*function.getParent(), function.getFunctionType(), "ocl2spv.plain." + function.getName());
  function.removeFnAttr(kPointedTo);
  plain.addFnAttr(kPointedTo);
  plain.mutateType(function.getType());
  function.replaceUsesWithIf(&plain, [](const llvm::Use& use) { return !isCallee(use); });
  llvm::IRBuilder<> builder(&plain.front());
  forward(builder, &function);
}

}  // namespace

bool isMeeting(const Function& function) {
  return function.isDeclaration() && !function.isIntrinsic() &&
         builtins::meetingOf(mangle::parse(function.getName())).kind != builtins::Meeting::Kind::None;
}

bool pointsToGroupWork(llvm::Module& module, llvm::ArrayRef<Function*> pointedTo, llvm::ArrayRef<Site> sites) {
  const Functions found = withMeetingsAndCallers(usersOfLocalVariables(module), module, sites);
  return llvm::any_of(pointedTo, [&](Function* function) { return found.contains(function); });
}

void useAddresses(llvm::Module& module, llvm::ArrayRef<Function*> pointedTo, llvm::ArrayRef<Site> sites) {
  const Functions byName = functionsToCallByName(module, sites);
  llvm::DenseMap<const Callees*, llvm::MDNode*> lists;
  llvm::DenseMap<std::tuple<const Callees*, llvm::Type*, llvm::Type*>, Function*> dispatchers;
  for (const Site& site : sites) {
    llvm::MDNode*& list = lists[site.callees];
    if (list == nullptr) list = listOf(module.getContext(), site.callees->functions);
    llvm::Value* pointer = site.call->getCalledOperand();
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

}  // namespace ocl2spv::adapt::pointers
