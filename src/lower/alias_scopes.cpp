// In LLVM a scope starts anew at its declaration, which SPIR-V lacks. A driver that unrolls a loop around it would take
// the promise for one turn to hold across turns, so nothing is promised about a scope that can start twice.
#include "lower/alias_scopes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "lower/block_plan.h"
#include "lower/functions.h"

namespace ocl2spv::lower {

void AliasScopes::beginFunction(const llvm::Function& function, BlockPlan& plan) {
  if (!areGranted_) return;
  repeated_.clear();
  lists_.clear();
  const bool runsOnce = isKernel(function) && function.use_empty();
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    const auto* start = llvm::dyn_cast<llvm::NoAliasScopeDeclInst>(&instruction);
    if (start != nullptr && (!runsOnce || plan.isInCycle(start->getParent())))
      repeated_.insert_range(start->getScopeList()->operands());
  }
}

spirv::Id AliasScopes::listOf(const llvm::Instruction& access, unsigned kind) {
  const llvm::MDNode* list = access.getMetadata(kind);
  // Each inlined call adds to the lists of its callee, so they can be quadratic in the program.
  constexpr unsigned kMostScopes = 256;
  if (list == nullptr || list->getNumOperands() > kMostScopes) return {};
  const auto [entry, isNew] = lists_.try_emplace({list, kind});
  if (!isNew) return entry->second;
  llvm::SmallVector<spirv::Operand, 8> scopes;
  for (const llvm::Metadata* scope : list->operands()) {
    // To leave out a scope that the access is in would promise more, not less.
    if (kind == llvm::LLVMContext::MD_alias_scope || !repeated_.contains(scope))
      scopes.emplace_back(declare(llvm::cast<llvm::MDNode>(scope)));
  }
  if (!scopes.empty()) entry->second = module_.declareAliasing(spv::Op::OpAliasScopeListDeclINTEL, {scopes});
  return entry->second;
}

spirv::Id AliasScopes::declare(const llvm::MDNode* scope) {
  spirv::Id& id = scopes_[scope];
  if (id) return id;
  spirv::Id& domain = domains_[llvm::cast<llvm::MDNode>(scope->getOperand(1))];
  if (!domain) domain = module_.declareAliasing(spv::Op::OpAliasDomainDeclINTEL, {});
  return id = module_.declareAliasing(spv::Op::OpAliasScopeDeclINTEL, {domain});
}

}  // namespace ocl2spv::lower
