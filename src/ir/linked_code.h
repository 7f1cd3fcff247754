// The functions that are built in as bitcode. Only those that are called are read.
#pragma once

#include <memory>

#include "ir/builder.h"

namespace ocl2spv::ir {

class LinkedCode {
 public:
  explicit LinkedCode(Builder& builder) : builder_(builder), module_(builder.module()) {}

  /// Calls "file/function". Each integer is resized to suit, and so is the result.
  Value* call(llvm::StringRef path, Type* result, llvm::ArrayRef<Value*> arguments);

  static bool isOwn(const Function& function);

 private:
  Function& link(llvm::StringRef path);
  GlobalVariable* linkTable(GlobalVariable& table);

  Builder& builder_;
  llvm::Module& module_;
  llvm::StringMap<std::unique_ptr<llvm::Module>> files_;
};

}  // namespace ocl2spv::ir
