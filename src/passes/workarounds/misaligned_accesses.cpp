#include "passes/workarounds/passes.h"

#include <cstdint>

namespace ocl2spv::passes::workarounds {
namespace {

/// Whether a value of this type may hold a number or a pointer that is aligned to less than its size.
bool isMisaligned(Type* type, llvm::Align alignment, const llvm::DataLayout& layout) {
  while (type->isArrayTy() || type->isVectorTy()) type = type->getContainedType(0);
  if (auto* fields = llvm::dyn_cast<llvm::StructType>(type))
    return fields->isPacked() || alignment < layout.getABITypeAlign(fields);
  return !type->isTargetExtTy() && alignment.value() < layout.getTypeSizeInBits(type) / 8;
}

template <typename Access>
bool isMisaligned(const Instruction& instruction) {
  const auto* access = llvm::dyn_cast<Access>(&instruction);
  if (access == nullptr || access->getPointerAddressSpace() != kLocalSpace || access->isAtomic()) return false;
  const llvm::DataLayout& layout = access->getDataLayout();
  return isMisaligned(access->getAccessType(), access->getAlign(), layout) &&
         isMisaligned(access->getAccessType(), access->getPointerOperand()->getPointerAlignment(layout), layout);
}

/// Writes a load or a store again, with a vector of aligned units for each number.
class UnitAccess {
 public:
  UnitAccess(Job& job, llvm::Align alignment) : builder_(job.builder), rules_(job.rules), alignment_(alignment) {}

  Value* load(Type* type, LoadInst& whole, std::uint64_t offset) {
    if (!needsSplit(type, offset)) return builder_.loadPart(type, whole, offset);
    if (!type->isAggregateType() && !type->isVectorTy()) {
      Value* units = builder_.loadPart(unitsOf(type, offset), whole, offset);
      if (!type->isPointerTy()) return builder_.CreateBitCast(units, type);
      return veiled(builder_.CreateIntToPtr(builder_.CreateBitCast(units, integerFor(type)), type));
    }
    Values parts;
    for (unsigned i = 0; i < partCount(type); ++i)
      parts.push_back(load(type->getContainedType(type->isStructTy() ? i : 0), whole, offset + partOffset(type, i)));
    return type->isVectorTy() ? builder_.fromLanes(type, parts) : builder_.aggregate(type, parts);
  }

  void store(Value* value, StoreInst& whole, std::uint64_t offset) {
    Type* type = value->getType();
    if (!needsSplit(type, offset)) return builder_.storePart(value, whole, offset);
    if (!type->isAggregateType() && !type->isVectorTy()) {
      // Folded, the cast of a constant would be an expression that SPIR-V lacks.
      Value* number =
          type->isPointerTy() ? builder_.Insert(new llvm::PtrToIntInst(veiled(value), integerFor(type))) : value;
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

  Value* veiled(Value* pointer) {
    const bool isLocal = pointer->getType()->getPointerAddressSpace() == kLocalSpace;
    return isLocal && rules_.has("local-pointers-from-integers") ? hidden(builder_, pointer) : pointer;
  }

  static unsigned partCount(Type* type) { return type->isVectorTy() ? laneCount(type) : memberCount(type); }

  std::uint64_t partOffset(Type* type, unsigned index) {
    return type->isVectorTy() ? index * type->getScalarSizeInBits() / 8
                              : offsetOfMember(builder_.layout(), type, index);
  }

  Type* integerFor(Type* type) { return builder_.getIntNTy(builder_.layout().getTypeSizeInBits(type)); }

  Type* unitsOf(Type* type, std::uint64_t offset) {
    const unsigned bits = commonAlignment(alignment_, offset).value() * 8;
    return llvm::FixedVectorType::get(builder_.getIntNTy(bits), builder_.layout().getTypeSizeInBits(type) / bits);
  }

  Builder& builder_;
  const target::Rules& rules_;
  llvm::Align alignment_;
};

}  // namespace

void alignLocalAccesses(Job& job) {
  for (Function& function : job.module) {
    for (Instruction& access : llvm::make_early_inc_range(llvm::instructions(function))) {
      if (!isMisaligned<LoadInst>(access) && !isMisaligned<StoreInst>(access)) continue;
      job.builder.prepareToReplace(access);
      UnitAccess units(job, llvm::getLoadStoreAlignment(&access));
      if (auto* load = llvm::dyn_cast<LoadInst>(&access)) {
        load->replaceAllUsesWith(units.load(load->getType(), *load, 0));
      } else {
        units.store(access.getOperand(0), llvm::cast<StoreInst>(access), 0);
      }
      access.eraseFromParent();
    }
  }
}

}  // namespace ocl2spv::passes::workarounds
