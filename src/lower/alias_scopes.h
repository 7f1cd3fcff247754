// What inlining has made of `restrict`, for a target that grants SPV_INTEL_memory_access_aliasing.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Function.h>

#include "spirv/module.h"

#include <utility>

namespace ocl2spv::lower {

class BlockPlan;

class AliasScopes {
 public:
  explicit AliasScopes(spirv::Module& module)
      : module_(module), areGranted_(module.rules().grantsCapability(spv::Capability::MemoryAccessAliasingINTEL)) {}

  [[nodiscard]] bool areGranted() const { return areGranted_; }
  void beginFunction(const llvm::Function& function, BlockPlan& plan);

  /// The list of scopes in the access's metadata of this kind: MD_alias_scope or MD_noalias. No id if there is none.
  spirv::Id listOf(const llvm::Instruction& access, unsigned kind);

 private:
  spirv::Id declare(const llvm::MDNode* scope);

  spirv::Module& module_;
  bool areGranted_;
  llvm::DenseSet<const llvm::Metadata*> repeated_;
  llvm::DenseMap<std::pair<const llvm::MDNode*, unsigned>, spirv::Id> lists_;  // Of the current function.
  llvm::DenseMap<const llvm::MDNode*, spirv::Id> scopes_;
  llvm::DenseMap<const llvm::MDNode*, spirv::Id> domains_;
};

}  // namespace ocl2spv::lower
