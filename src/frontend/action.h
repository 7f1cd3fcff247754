#pragma once

#include <clang/CodeGen/CodeGenAction.h>

#include <functional>
#include <memory>
#include <utility>

#include "frontend/inline_functions.h"

namespace ocl2spv::frontend {

/// Compiles one source, runs the passes that Clang's options ask for, and keeps the module.
class Action : public clang::EmitLLVMOnlyAction {
 public:
  /// Parsing ends at the first declaration after which `isInVain` holds.
  Action(llvm::LLVMContext& context, bool isWholeProgram, std::function<bool()> isInVain)
      : EmitLLVMOnlyAction(&context), isWholeProgram_(isWholeProgram), isInVain_(std::move(isInVain)) {}

  /// Null after an error.
  std::unique_ptr<llvm::Module> finish();
  [[nodiscard]] bool hasReadTime() const { return hasReadTime_; }

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override;

 private:
  class Consumer;

  bool isWholeProgram_;
  std::function<bool()> isInVain_;
  bool hasReadTime_ = false;
  InlineFunctions inlineFunctions_;
};

}  // namespace ocl2spv::frontend
