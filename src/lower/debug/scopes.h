#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DebugInfoMetadata.h>

#include "lower/debug/records.h"
#include "lower/debug/source_types.h"

namespace ocl2spv::lower {
struct Context;
}

namespace ocl2spv::lower::debug {

/// The source's functions, blocks, inlined calls and variables as debug records, each written when first named.
class Scopes {
 public:
  Scopes(Context& context, Files& files, const llvm::DICompileUnit& unit);

  Records& records() { return records_; }
  spirv::Id scope(const llvm::DIScope* scope);
  /// In the entry block, for the formats that cannot name a function ahead of itself.
  void define(const llvm::Function& function);
  spirv::Id inlinedAt(const llvm::DILocation& call);
  spirv::Id variable(const llvm::DILocalVariable& variable);
  /// None if the expression has an operation that SPIR-V lacks.
  spirv::Id expression(const llvm::DIExpression& expression);
  void addGlobal(const llvm::DIGlobalVariable& variable, spirv::Id storage);

 private:
  spirv::Id addFunction(const llvm::DISubprogram& subprogram);

  Context& context_;
  Records records_;
  SourceTypes types_;
  llvm::DenseMap<const llvm::DISubprogram*, const llvm::Function*> bodies_;
  llvm::DenseMap<const llvm::MDNode*, spirv::Id> ids_;
};

}  // namespace ocl2spv::lower::debug
