#include "passes/emulate/passes.h"

#include <llvm/IR/InlineAsm.h>

#include <iterator>
#include <optional>
#include <vector>

#include "ir/block_literals.h"
#include "ir/virtual_tables.h"
#include "passes/emulate/function_pointers/dispatch.h"
#include "passes/emulate/function_pointers/flow.h"

namespace ocl2spv::passes::emulate {
namespace {

std::vector<Function*> findPointedTo(Job& job) {
  std::vector<Function*> functions;
  for (Function& function : job.module) {
    if (function.isIntrinsic() || isKernel(function)) continue;
    bool isTaken = !llvm::all_of(function.uses(), isCallee);
    if (isTaken) {
      function.removeDeadConstantUsers();
      // Without an indirect call, nothing reads the address in the literal of a block.
      isTaken = !llvm::all_of(function.uses(), isCallee) && (job.sights.indirectCalls || !isBlockFunction(function));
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
    for (Instruction& instruction : llvm::instructions(function)) {
      auto* call = llvm::dyn_cast<CallInst>(&instruction);
      // The lowering refuses the other odd calls.
      if (call == nullptr || llvm::isa<Function, llvm::InlineAsm>(call->getCalledOperand())) continue;
      if (!call->getFunctionType()->isVarArg()) sites.push_back({.call = call, .callees = &finder.of(*call)});
    }
  }
  return sites;
}

/// Whether a function may reach itself by way of one of the sites.
bool looksRecursive(llvm::Module& module, llvm::ArrayRef<pointers::Site> sites) {
  Graph calls = callGraphOf({llvm::from_range, llvm::make_pointer_range(module)});
  llvm::DenseMap<const pointers::Callees*, CallInst*> firstSites;  // Each stands for its set of callees.
  for (const pointers::Site& site : sites) {
    const auto [first, isNew] = firstSites.try_emplace(site.callees, site.call);
    if (isNew) llvm::for_each(site.callees->functions, [&](Function* callee) { calls.addEdge(site.call, callee); });
    calls.addEdge(site.call->getFunction(), first->second);
  }
  bool isFound = false;
  calls.forEachComponent(
      [&](const auto& members, bool isCycle) { isFound |= isCycle && llvm::any_of(members, llvm::IsaPred<CallInst>); });
  return isFound;
}

/// Types and slots alone say too little of a program that copies an entry of a virtual table, and too much of one that
/// they make look recursive. `finder` is replaced then.
void refine(Job& job, llvm::ArrayRef<Function*> pointedTo, std::optional<pointers::CalleeFinder>& finder,
            std::vector<pointers::Site>& sites) {
  if (llvm::none_of(job.module.globals(), isVirtualTable) && !looksRecursive(job.module, sites)) return;
  pointers::Flow flow;
  // A function that turns up at more sites may be passed more addresses.
  for (std::size_t known = 0;
       (flow = pointers::followAddresses(job.module, sites, job.budget)).stored.size() > known;) {
    known = flow.stored.size();
    sites = findSites(job.module, finder.emplace(job.module, pointedTo, flow.stored));
  }
  if (!looksRecursive(job.module, sites)) return;
  for (pointers::Site& site : sites) {
    const auto found = flow.callees.find(site.call);
    if (found != flow.callees.end() && !site.callees->areAll) site.callees = &finder->among(*site.call, found->second);
  }
}

/// Each set of callees becomes a switch or a list.
void chargeForCallees(llvm::ArrayRef<pointers::Site> sites, Budget& budget) {
  llvm::DenseSet<std::pair<const pointers::Callees*, const Type*>> seen;
  for (const pointers::Site& site : sites) {
    if (seen.insert({site.callees, site.call->getFunctionType()}).second)
      budget.charge(4 * site.callees->functions.size(), "the code for calls through pointers");
  }
}

/// The reader has kept all that any pointer may lead to. What no call reaches may use what the program does not define,
/// as each virtual destructor uses operator delete.
void eraseUnreached(llvm::Module& module) {
  llvm::SetVector<Constant*> reached;
  const auto reach = [&](llvm::User& user) {
    for (Value* operand : user.operand_values()) {
      if (llvm::isa_and_present<Constant>(operand) && !llvm::isa<llvm::ConstantData>(operand))
        reached.insert(llvm::cast<Constant>(operand));
    }
  };
  for (Function& function : module) {
    if (isKernel(function) || function.hasFnAttribute(kReferencedIndirectly)) reached.insert(&function);
  }
  if (GlobalVariable* commandLine = module.getNamedGlobal("llvm.cmdline")) reached.insert(commandLine);
  for (std::size_t i = 0; i < reached.size();) {
    Constant* constant = reached[i++];
    reach(*constant);
    if (auto* function = llvm::dyn_cast<Function>(constant)) llvm::for_each(llvm::instructions(*function), reach);
  }

  eraseAllBut(module, [&](llvm::GlobalValue& global) { return reached.contains(&global); });
}

/// Removes those that stand in virtual tables only, in slots that nothing calls, and returns them.
std::vector<Function*> takeUncalledVirtuals(std::vector<Function*>& functions, llvm::ArrayRef<pointers::Site> sites) {
  llvm::SmallPtrSet<const pointers::Callees*, 16> sets;
  llvm::SmallPtrSet<const Function*, 16> called;
  for (const pointers::Site& site : sites) {
    if (sets.insert(site.callees).second) called.insert_range(site.callees->functions);
  }
  const auto isUncalled = [&](const Function* function) {
    return !called.contains(function) && !function->hasFnAttribute(kReferencedIndirectly) && virtualSlotsOf(*function);
  };
  std::vector<Function*> taken;
  llvm::copy_if(functions, std::back_inserter(taken), isUncalled);
  std::erase_if(functions, isUncalled);
  return taken;
}

}  // namespace

void settleFunctionPointers(Job& job) {
  std::vector<Function*> pointedTo = findPointedTo(job);
  if (pointedTo.empty() && !job.sights.indirectCalls && llvm::none_of(job.module.globals(), isVirtualTable)) return;
  if (!job.isLibrary) pointers::dropUnreadTypeInformation(job.module);
  std::optional<pointers::CalleeFinder> finder(std::in_place, job.module, pointedTo);
  std::vector<pointers::Site> sites = findSites(job.module, *finder);
  if (!job.isLibrary && !sites.empty()) refine(job, pointedTo, finder, sites);
  chargeForCallees(sites, job.budget);
  // A library cannot know its callees, so if its target lacks the extension, the lowering refuses it.
  if (job.isLibrary ||
      (job.rules.grantsCapability(spv::Capability::FunctionPointersINTEL) &&
       !(job.rules.has("group-work-by-address") && pointers::pointsToGroupWork(job.module, pointedTo, sites)))) {
    if (!job.isLibrary) pointers::useNumbers(job, takeUncalledVirtuals(pointedTo, sites), {});
    pointers::useAddresses(job, pointedTo, sites);
  } else {
    pointers::useNumbers(job, pointedTo, sites);
  }
  if (job.isLibrary) return;
  eraseUnreached(job.module);
  if (!job.rules.allowsOpenClFeature("__opencl_c_program_scope_global_variables")) pointers::gatherVirtualTables(job);
}

}  // namespace ocl2spv::passes::emulate
