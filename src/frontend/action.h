#pragma once

#include <clang/CodeGen/CodeGenAction.h>

#include <functional>
#include <memory>
#include <utility>

namespace ocl2spv::frontend {

/// Compiles and optimises one source, and keeps the module.
class Action : public clang::EmitLLVMOnlyAction {
 public:
  /// Parsing ends at the first declaration after which `isInVain` holds.
  explicit Action(std::function<bool()> isInVain) : isInVain_(std::move(isInVain)) {}

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override;

 private:
  std::function<bool()> isInVain_;
};

}  // namespace ocl2spv::frontend
