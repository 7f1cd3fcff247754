#pragma once

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include <memory>
#include <utility>

namespace ocl2spv {

/// A module with the context that it lives in. Null after a failure.
class OwnedModule {
 public:
  OwnedModule() = default;
  OwnedModule(std::unique_ptr<llvm::LLVMContext> context, std::unique_ptr<llvm::Module> module)
      : module_(module.release()), context_(std::move(context)) {}

  explicit operator bool() const { return context_ != nullptr; }
  llvm::Module& operator*() const { return *module_; }
  llvm::Module* operator->() const { return module_; }

  /// The caller takes the module too. Otherwise it ends with its context.
  std::unique_ptr<llvm::LLVMContext> takeContext() { return std::move(context_); }

 private:
  llvm::Module* module_ = nullptr;
  std::unique_ptr<llvm::LLVMContext> context_;
};

}  // namespace ocl2spv
