// The metadata in which SYCL and llvm-spirv's reader ask for SPIR-V's decorations.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/Metadata.h>

#include <cstdint>

namespace ocl2spv {

inline constexpr llvm::StringLiteral kDecorationsKind = "spirv.Decorations";
/// On a function: one such list for each parameter.
inline constexpr llvm::StringLiteral kParameterDecorationsKind = "spirv.ParameterDecorations";

/// A decoration's number, and its literals.
using DecorationWords = llvm::SmallVector<std::uint32_t, 3>;

/// Looks the kind up by name only if there is any metadata.
inline bool isDecorated(const llvm::Instruction& instruction) {
  return instruction.hasMetadataOtherThanDebugLoc() && instruction.hasMetadata(kDecorationsKind);
}

inline void decorate(llvm::Instruction& instruction, llvm::ArrayRef<DecorationWords> decorations) {
  llvm::LLVMContext& context = instruction.getContext();
  llvm::SmallVector<llvm::Metadata*> list;
  for (const DecorationWords& words : decorations) {
    llvm::SmallVector<llvm::Metadata*> entry;
    for (const std::uint32_t word : words)
      entry.push_back(llvm::ConstantAsMetadata::get(llvm::ConstantInt::get(context, llvm::APInt(32, word))));
    list.push_back(llvm::MDNode::get(context, entry));
  }
  instruction.setMetadata(kDecorationsKind, llvm::MDNode::get(context, list));
}

}  // namespace ocl2spv
