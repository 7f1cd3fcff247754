#pragma once

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <ocl2spv/ocl2spv.hpp>

#include <memory>

#include "input/object_types.h"
#include "support/budget.h"

namespace ocl2spv::input {

/// Frees a module that may hold constants too deep for LLVM's own, recursive, way of freeing them.
struct DiscardModule {
  void operator()(llvm::Module* module) const;
};

/// One input before linking. Its module carries the input's name as its identifier.
struct Unit {
  std::unique_ptr<llvm::Module, DiscardModule> module;
  /// What the typed pointers of old bitcode said about each function.
  ObjectSignatures typedPointers;
  bool hasHandleTypes = false;
};

/// Opens bitcode without reading a function's body, or parses text. Nothing is verified but the target.
Unit open(const Input& input, llvm::LLVMContext& context, const Budget& budget);
/// Takes over a module that was never a file.
Unit open(llvm::Module& module);

}  // namespace ocl2spv::input
