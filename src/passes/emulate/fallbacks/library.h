// The fallbacks in OpenCL C, and their local memory.
#pragma once

#include "ir/builtin_match.h"
#include "ir/linked_code.h"
#include "passes/job.h"

namespace ocl2spv::passes::emulate::fallbacks {

class Library : public LinkedCode {
 public:
  explicit Library(Job& job) : LinkedCode(job.builder), job_(job) {}

  /// Local memory, which all calls that ask for as much share.
  GlobalVariable* cells(unsigned bits, unsigned count);

 private:
  Job& job_;
  llvm::DenseMap<Type*, GlobalVariable*> cells_;
};

}  // namespace ocl2spv::passes::emulate::fallbacks
