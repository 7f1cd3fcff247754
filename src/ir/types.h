// What the passes ask about types.
#pragma once

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DerivedTypes.h>

#include <cstdint>
#include <string>

namespace ocl2spv::ir {

/// Whether SPIR-V has arithmetic on integers of this width.
constexpr bool isNumberWidth(unsigned bits) { return bits == 32 || bits == 64 || bits == 8 || bits == 16; }
/// The narrowest width that SPIR-V has and that holds `bits`; above 64, the next power of two.
unsigned containerBits(unsigned bits);
/// Whether `type` is a vector that SPIR-V lacks, for its length or for its elements.
bool isOddVector(const llvm::Type* type);
/// Whether it has more lanes than a shader can.
bool isLongVector(const llvm::Type* type);
bool isImageOrSampler(const llvm::Type* type);
/// [N x i8], with N above 1.
inline bool isArrayOfBytes(const llvm::Type* type) {
  return type->isArrayTy() && type->getArrayNumElements() > 1 && type->getArrayElementType()->isIntegerTy(8);
}

/// 1 for a scalar.
unsigned laneCount(const llvm::Type* type);
// For a struct or an array.
std::uint64_t memberCount(const llvm::Type* type);
std::uint64_t offsetOfMember(const llvm::DataLayout& layout, llvm::Type* aggregate, unsigned index);

/// A type as LLVM prints it.
std::string spelling(const llvm::Type* type);

}  // namespace ocl2spv::ir
