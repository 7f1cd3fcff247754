#include "adapt/function_pointers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>

#include <iterator>
#include <vector>

#include "adapt/function_pointers/dispatch.h"
#include "adapt/function_pointers/forwarding.h"
#include "input/virtual_tables.h"
#include "legalize/block_literals.h"
#include "legalize/calls.h"
#include "support/function_marks.h"

namespace ocl2spv::adapt {
namespace {

using llvm::Function;

std::vector<Function*> findPointedTo(const Job& job) {
  std::vector<Function*> functions;
  for (Function& function : job.module) {
    if (function.isIntrinsic() || legalize::isKernel(function)) continue;
    bool isTaken = !llvm::all_of(function.uses(), pointers::isCallee);
    if (isTaken) {
      function.removeDeadConstantUsers();
      // Without an indirect call, nothing reads the address in the literal of a block.
      isTaken = !llvm::all_of(function.uses(), pointers::isCallee) &&
                (job.sights.indirectCalls || !legalize::isBlockFunction(function));
    }
    if (isTaken || (job.sights.indirectCalls &&
                    (function.hasFnAttribute(kPointedTo) || function.hasFnAttribute(kReferencedIndirectly)))) {
      functions.push_back(&function);
    }
  }
  return functions;
}

std::vector<pointers::Site> findSites(llvm::Module& module, pointers::CalleeFinder& finder) {
  std::vector<pointers::Site> sites;
  for (Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      // The lowering refuses the other odd calls.
      if (call == nullptr || llvm::isa<Function, llvm::InlineAsm>(call->getCalledOperand())) continue;
      if (!call->getFunctionType()->isVarArg()) sites.push_back({.call = call, .callees = &finder.of(*call)});
    }
  }
  return sites;
}

/// The reader has kept all that any pointer may lead to. What no call reaches may use what the program does not define,
/// as each virtual destructor uses operator delete.
void eraseUnreached(llvm::Module& module) {
  llvm::SetVector<llvm::Constant*> reached;
  const auto reach = [&](llvm::User& user) {
    for (llvm::Value* operand : user.operand_values()) {
      if (llvm::isa_and_present<llvm::Constant>(operand) && !llvm::isa<llvm::ConstantData>(operand))
        reached.insert(llvm::cast<llvm::Constant>(operand));
    }
  };
  for (Function& function : module) {
    if (legalize::isKernel(function) || function.hasFnAttribute(kReferencedIndirectly)) reached.insert(&function);
  }
  if (llvm::GlobalVariable* commandLine = module.getNamedGlobal("llvm.cmdline")) reached.insert(commandLine);
  for (std::size_t i = 0; i < reached.size();) {
    llvm::Constant* constant = reached[i++];
    reach(*constant);
    if (auto* function = llvm::dyn_cast<Function>(constant)) llvm::for_each(llvm::instructions(*function), reach);
  }

  llvm::SmallVector<llvm::GlobalObject*> unreached;
  for (Function& function : module) {
    if (reached.contains(&function)) continue;
    function.dropAllReferences();
    unreached.push_back(&function);
  }
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (reached.contains(&variable)) continue;
    variable.dropAllReferences();
    unreached.push_back(&variable);
  }
  for (llvm::GlobalObject* global : unreached) global->eraseFromParent();
}

/// Removes those that stand in virtual tables only, in slots that nothing calls, and returns them.
std::vector<Function*> takeUncalledVirtuals(std::vector<Function*>& functions, llvm::ArrayRef<pointers::Site> sites) {
  llvm::SmallPtrSet<const pointers::Callees*, 16> sets;
  llvm::SmallPtrSet<const Function*, 16> called;
  for (const pointers::Site& site : sites) {
    if (sets.insert(site.callees).second) called.insert_range(site.callees->functions);
  }
  const auto isUncalled = [&](const Function* function) {
    return !called.contains(function) && !function->hasFnAttribute(kReferencedIndirectly) &&
           input::virtualSlotsOf(*function);
  };
  std::vector<Function*> taken;
  llvm::copy_if(functions, std::back_inserter(taken), isUncalled);
  std::erase_if(functions, isUncalled);
  return taken;
}

}  // namespace

void settleFunctionPointers(const Job& job) {
  std::vector<Function*> pointedTo = findPointedTo(job);
  if (pointedTo.empty() && !job.sights.indirectCalls) return;
  pointers::CalleeFinder finder(job.module, pointedTo);
  const std::vector<pointers::Site> sites = findSites(job.module, finder);
  // A library cannot know its callees, so if its target lacks the extension, the lowering refuses it.
  if (job.isLibrary || (job.rules.grantsCapability(spv::Capability::FunctionPointersINTEL) &&
                        !pointers::pointsToGroupWork(job.module, pointedTo, sites))) {
    if (!job.isLibrary) pointers::useNumbers(job.module, takeUncalledVirtuals(pointedTo, sites), {});
    pointers::useAddresses(job.module, pointedTo, sites);
  } else {
    pointers::useNumbers(job.module, pointedTo, sites);
  }
  if (!job.isLibrary) eraseUnreached(job.module);
}

}  // namespace ocl2spv::adapt
