#pragma once

#include <clang/CodeGen/CodeGenAction.h>

#include <functional>
#include <memory>
#include <utility>

#include "frontend/inline_functions.h"

namespace ocl2spv::frontend {

/// Compiles and optimises one source, and keeps the module.
class Action : public clang::EmitLLVMOnlyAction {
 public:
  /// Parsing ends at the first declaration after which `isInVain` holds.
  explicit Action(std::function<bool()> isInVain) : isInVain_(std::move(isInVain)) {}

  /// Null after an error.
  std::unique_ptr<llvm::Module> finish();

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override;

 private:
  std::function<bool()> isInVain_;
  InlineFunctions inlineFunctions_;
};

}  // namespace ocl2spv::frontend
