#include "legalize/misaligned_accesses.h"

#include <cstdint>

#include "legalize/rewrites.h"

namespace ocl2spv::legalize {
namespace {

using llvm::Type;
using llvm::Value;

class UnitAccess {
 public:
  UnitAccess(Builder& builder, llvm::Align alignment) : builder_(builder), alignment_(alignment) {}

  Value* load(Type* type, llvm::LoadInst& whole, std::uint64_t offset) {
    if (!needsSplit(type, offset)) return builder_.loadPart(type, whole, offset);
    if (!type->isAggregateType() && !type->isVectorTy()) {
      Value* units = builder_.loadPart(unitsOf(type, offset), whole, offset);
      if (!type->isPointerTy()) return builder_.CreateBitCast(units, type);
      return pointerFrom(builder_.CreateBitCast(units, integerFor(type)), type);
    }
    Values parts;
    for (unsigned i = 0; i < partCount(type); ++i)
      parts.push_back(load(type->getContainedType(type->isStructTy() ? i : 0), whole, offset + partOffset(type, i)));
    return type->isVectorTy() ? builder_.fromLanes(type, parts) : builder_.aggregate(type, parts);
  }

  void store(Value* value, llvm::StoreInst& whole, std::uint64_t offset) {
    Type* type = value->getType();
    if (!needsSplit(type, offset)) return builder_.storePart(value, whole, offset);
    if (!type->isAggregateType() && !type->isVectorTy()) {
      // Folded, the cast of a constant would be an expression that SPIR-V lacks.
      Value* number = type->isPointerTy() ? builder_.Insert(new llvm::PtrToIntInst(value, integerFor(type))) : value;
      return builder_.storePart(builder_.Insert(new llvm::BitCastInst(number, unitsOf(type, offset))), whole, offset);
    }
    for (unsigned i = 0; i < partCount(type); ++i) {
      store(type->isVectorTy() ? builder_.CreateExtractElement(value, builder_.getInt32(i))
                               : builder_.CreateExtractValue(value, i),
            whole, offset + partOffset(type, i));
    }
  }

 private:
  bool needsSplit(Type* type, std::uint64_t offset) {
    builder_.charge(1);
    return isMisaligned(type, commonAlignment(alignment_, offset), builder_.layout());
  }

  /// Intel's CPU runtime takes a local pointer that it sees made of an integer to be apart from every variable.
  Value* pointerFrom(Value* number, Type* type) {
    Value* pointer = builder_.CreateIntToPtr(number, type);
    if (type->getPointerAddressSpace() != kLocalSpace) return pointer;
    Value* hideout = llvm::IRBuilder<>(&builder_.GetInsertBlock()->getParent()->front().front()).CreateAlloca(type);
    builder_.CreateStore(pointer, hideout, /*isVolatile=*/true);
    return builder_.CreateLoad(type, hideout, /*isVolatile=*/true);
  }

  static unsigned partCount(Type* type) { return type->isVectorTy() ? laneCount(type) : memberCount(type); }

  std::uint64_t partOffset(Type* type, unsigned index) {
    if (auto* fields = llvm::dyn_cast<llvm::StructType>(type))
      return builder_.layout().getStructLayout(fields)->getElementOffset(index);
    return index * builder_.layout().getTypeAllocSize(type->getContainedType(0));
  }

  Type* integerFor(Type* type) { return builder_.getIntNTy(builder_.layout().getTypeSizeInBits(type)); }

  Type* unitsOf(Type* type, std::uint64_t offset) {
    const unsigned bits = commonAlignment(alignment_, offset).value() * 8;
    return llvm::FixedVectorType::get(builder_.getIntNTy(bits), builder_.layout().getTypeSizeInBits(type) / bits);
  }

  Builder& builder_;
  llvm::Align alignment_;
};

}  // namespace

bool isMisaligned(Type* type, llvm::Align alignment, const llvm::DataLayout& layout) {
  while (type->isArrayTy() || type->isVectorTy()) type = type->getContainedType(0);
  if (auto* fields = llvm::dyn_cast<llvm::StructType>(type))
    return fields->isPacked() || alignment < layout.getABITypeAlign(fields);
  return !type->isTargetExtTy() && alignment.value() < layout.getTypeSizeInBits(type) / 8;
}

Value* accessInUnits(Builder& builder, llvm::Instruction& access) {
  UnitAccess units(builder, llvm::getLoadStoreAlignment(&access));
  if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&access)) return units.load(load->getType(), *load, 0);
  units.store(access.getOperand(0), llvm::cast<llvm::StoreInst>(access), 0);
  return nullptr;
}

void alignAccesses(Job& job) {
  job.replaceEach(kMisalignedAccesses, [&](llvm::Instruction& access) { return accessInUnits(job.builder, access); });
}

}  // namespace ocl2spv::legalize
