// OpenCL's object types (images, samplers, events, pipes, queues, reserve ids) were pointers until clang 17. This finds
// out which pointers in a signature are objects, and the target("spirv.*") type that today's clang gives each.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/IR/Function.h>

namespace ocl2spv::input {

/// The result, then the parameters. Null where there is no object.
using ObjectSignature = llvm::SmallVector<llvm::Type*, 4>;
using ObjectSignatures = llvm::DenseMap<const llvm::Function*, ObjectSignature>;

inline bool holdsObjects(const ObjectSignature& signature) {
  return llvm::any_of(signature, [](const llvm::Type* type) { return type != nullptr; });
}

/// For the pointee of a typed pointer, such as opencl.image2d_ro_t or spirv.Image._void_1_0_0_0_0_0_0. Else null.
llvm::Type* objectTypeOfStruct(llvm::StringRef name, llvm::LLVMContext& context);

/// The pointers of `function` that its mangled name, its builtin's name or its kernel metadata show to be objects.
/// This is all that clang 15 and 16, and text, leave to go by. May be empty if there are none.
ObjectSignature objectsByName(const llvm::Function& function);

}  // namespace ocl2spv::input
