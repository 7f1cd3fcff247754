#include "ir/types.h"

#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <bit>

namespace ocl2spv::ir {

unsigned containerBits(unsigned bits) { return std::max(8U, std::bit_ceil(bits)); }

bool isOddVector(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  if (vector == nullptr) return false;
  const unsigned lanes = vector->getNumElements();
  if (lanes != 2 && lanes != 3 && lanes != 4 && lanes != 8 && lanes != 16) return true;
  const llvm::Type* element = vector->getElementType();
  if (!element->isIntegerTy()) return !element->isFloatingPointTy();
  return !element->isIntegerTy(1) && !isNumberWidth(element->getIntegerBitWidth());
}

bool isLongVector(const llvm::Type* type) { return laneCount(type) > 4; }

bool isImageOrSampler(const llvm::Type* type) {
  return type->isTargetExtTy() &&
         (type->getTargetExtName() == "spirv.Image" || type->getTargetExtName() == "spirv.Sampler");
}

unsigned laneCount(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? vector->getNumElements() : 1;
}

std::uint64_t memberCount(const llvm::Type* type) {
  return type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements();
}

std::uint64_t offsetOfMember(const llvm::DataLayout& layout, llvm::Type* aggregate, unsigned index) {
  if (auto* fields = llvm::dyn_cast<llvm::StructType>(aggregate))
    return layout.getStructLayout(fields)->getElementOffset(index);
  return layout.getTypeAllocSize(aggregate->getArrayElementType()) * index;
}

std::string spelling(const llvm::Type* type) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  type->print(stream, /*IsForDebug=*/false, /*NoDetails=*/true);
  constexpr std::size_t kLongest = 200;
  if (text.size() > kLongest) text.erase(kLongest).append("...");
  return text;
}

}  // namespace ocl2spv::ir
