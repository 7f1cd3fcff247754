// The functions in OpenCL C that are built in as bitcode. Only those that are called are read.
#pragma once

#include <memory>

#include "builtins/registry/table.h"
#include "passes/job.h"

namespace ocl2spv::passes::emulate::fallbacks {

class Library {
 public:
  explicit Library(Job& job) : job_(job) {}

  /// Calls "file/function". Each integer is resized to suit, and so is the result.
  Value* call(llvm::StringRef path, Type* result, llvm::ArrayRef<Value*> arguments);
  /// Local memory, which all calls that ask for as much share.
  GlobalVariable* cells(unsigned bits, unsigned count);

  static bool isOwn(const Function& function);

 private:
  Function& link(llvm::StringRef path);

  Job& job_;
  llvm::StringMap<std::unique_ptr<llvm::Module>> files_;
  llvm::DenseMap<Type*, GlobalVariable*> cells_;
};

/// The row that a declaration fits, if its types are such as a fallback can take and the runtime has not claimed it.
std::optional<builtins::Match> matchOf(const Job& job, const Function& declaration, const mangle::Signature& signature);

}  // namespace ocl2spv::passes::emulate::fallbacks
