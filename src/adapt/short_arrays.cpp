// The variable itself stays, and with it its debug information. A driver splits it, once all its offsets are constant.
#include "adapt/short_arrays.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ValueHandle.h>
#include <llvm/Transforms/Utils/Local.h>

#include <cstdint>
#include <optional>
#include <utility>

#include "support/decoration_metadata.h"

namespace ocl2spv::adapt {
namespace {

using llvm::AllocaInst;
using llvm::Instruction;
using llvm::Value;

/// Beyond so many numbers to choose from, selecting takes more instructions than it saves.
constexpr std::int64_t kMostChoices = 8;
/// A larger array does not fit in registers.
constexpr std::uint64_t kMostBytes = 256;

/// start + index * stride bytes into the array.
struct Place {
  std::int64_t start = 0;
  llvm::WeakTrackingVH index;  ///< It may be a load from the same array, which is replaced.
  std::int64_t stride = 0;
};

struct Access {
  Instruction* instruction;
  Place place;
};

/// The one type of number that `type` consists of, or null.
llvm::Type* numberIn(llvm::Type* type) {
  while (type->isArrayTy() || type->isVectorTy() || (type->isStructTy() && type->getNumContainedTypes() == 1))
    type = type->getContainedType(0);
  const unsigned bits = type->getScalarSizeInBits();
  return bits >= 8 && bits <= 64 && llvm::isPowerOf2_32(bits) ? type : nullptr;
}

class ShortArray {
 public:
  ShortArray(AllocaInst& variable, llvm::Type* number, std::int64_t size)
      : variable_(variable), layout_(variable.getDataLayout()), number_(number), size_(size) {}

  /// Whether every use is understood. One that is not keeps the array in memory anyway.
  bool findAccesses() {
    llvm::SmallVector<std::pair<Value*, Place>> pending{{&variable_, {}}};
    while (!pending.empty()) {
      const auto [address, place] = pending.pop_back_val();
      for (llvm::User* user : address->users()) {
        auto& instruction = *llvm::cast<Instruction>(user);
        if (instruction.hasMetadataOtherThanDebugLoc() && instruction.hasMetadata(kDecorationsKind)) return false;
        if (auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(user)) {
          const std::optional<Place> next = after(*step, place);
          if (!next) return false;
          steps_.push_back(step);
          pending.emplace_back(step, *next);
        } else if (!note(instruction, place)) {
          return false;
        }
      }
    }
    return !accesses_.empty();
  }

  void rewrite(Budget& budget) {
    for (const Access& access : accesses_) {
      budget.charge(2 * kMostChoices, "a short array with a variable index");
      select(*access.instruction, access.place);
    }
    for (Instruction* step : llvm::reverse(steps_)) {
      if (!step->use_empty()) continue;
      llvm::salvageDebugInfo(*step);
      step->eraseFromParent();
    }
  }

 private:
  [[nodiscard]] std::optional<Place> after(const llvm::GetElementPtrInst& step, Place place) const {
    const unsigned bits = layout_.getIndexTypeSizeInBits(variable_.getType());
    llvm::SmallMapVector<Value*, llvm::APInt, 4> scaled;
    llvm::APInt fixed(bits, 0);
    if (step.getType()->isVectorTy() || !step.collectOffset(layout_, bits, scaled, fixed) || fixed.abs().ugt(size_))
      return std::nullopt;
    place.start += fixed.getSExtValue();
    for (const auto& [index, stride] : scaled) {
      // Without the flag, a vast index could wrap around to an element.
      if (place.index != nullptr || !step.isInBounds() || stride.isZero() || stride.ugt(size_)) return std::nullopt;
      place.index = index;
      place.stride = stride.getSExtValue();
    }
    return place;
  }

  bool note(Instruction& user, const Place& place) {
    if (user.isLifetimeStartOrEnd()) return true;
    if (user.isVolatile() || user.isAtomic()) return false;
    if (const auto* transfer = llvm::dyn_cast<llvm::MemIntrinsic>(&user))
      return place.index == nullptr && llvm::isa<llvm::ConstantInt>(transfer->getLength());
    if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(user)) return false;
    // Bits of another type must not pass through a selection of floats. This also finds an address that is stored.
    const llvm::Type* type = llvm::getLoadStoreType(&user);
    if (type->getScalarType() != number_ || type->isScalableTy()) return false;
    if (place.index == nullptr) return true;
    const std::int64_t unit = number_->getScalarSizeInBits() / 8;
    const std::int64_t width = widthOf(user);
    const std::int64_t room = size_ - width - firstOffset(place);
    accesses_.push_back({.instruction = &user, .place = place});
    return place.start % unit == 0 && place.stride % unit == 0 && room >= 0 &&
           (room / place.stride + 1) * (width / unit) <= kMostChoices;
  }

  [[nodiscard]] std::int64_t widthOf(const Instruction& access) const {
    return static_cast<std::int64_t>(layout_.getTypeStoreSize(llvm::getLoadStoreType(&access)));
  }

  static std::int64_t firstOffset(const Place& place) { return llvm::mod(place.start, place.stride); }

  void select(Instruction& access, const Place& place) {
    llvm::IRBuilder<> builder(&access);
    llvm::Type* type = llvm::getLoadStoreType(&access);
    auto* store = llvm::dyn_cast<llvm::StoreInst>(&access);
    llvm::Type* indexType = layout_.getIndexType(variable_.getType());
    Value* index = builder.CreateSExtOrTrunc(place.index, indexType);
    Value* chosen = nullptr;
    for (std::int64_t offset = firstOffset(place); offset + widthOf(access) <= size_; offset += place.stride) {
      const auto isMeant = [&] {
        return builder.CreateICmpEQ(index,
                                    llvm::ConstantInt::getSigned(indexType, (offset - place.start) / place.stride));
      };
      Value* cell = builder.CreateInBoundsPtrAdd(&variable_, llvm::ConstantInt::get(indexType, offset));
      const llvm::Align alignment = llvm::commonAlignment(variable_.getAlign(), offset);
      Value* content = builder.CreateAlignedLoad(type, cell, alignment);
      if (store != nullptr) {
        builder.CreateAlignedStore(builder.CreateSelect(isMeant(), store->getValueOperand(), content), cell, alignment);
      } else {
        chosen = chosen == nullptr ? content : builder.CreateSelect(isMeant(), content, chosen);
      }
    }
    if (store == nullptr) access.replaceAllUsesWith(chosen);
    access.eraseFromParent();
  }

  AllocaInst& variable_;
  const llvm::DataLayout& layout_;
  llvm::Type* number_;
  std::int64_t size_;
  llvm::SmallVector<Access> accesses_;  ///< Those with a variable index.
  llvm::SmallVector<Instruction*> steps_;
};

}  // namespace

void selectInShortArrays(const Job& job) {
  if (!job.sights.privateArrays) return;
  for (llvm::Function& function : job.module) {
    if (function.isDeclaration() || function.hasOptNone()) continue;
    llvm::SmallVector<AllocaInst*> variables;
    for (Instruction& instruction : function.front()) {
      auto* variable = llvm::dyn_cast<AllocaInst>(&instruction);
      if (variable != nullptr && !variable->isArrayAllocation()) variables.push_back(variable);
    }
    for (AllocaInst* variable : variables) {
      llvm::Type* number = numberIn(variable->getAllocatedType());
      if (number == nullptr || number == variable->getAllocatedType()) continue;
      const llvm::TypeSize size = variable->getDataLayout().getTypeAllocSize(variable->getAllocatedType());
      if (size.isScalable() || size.getFixedValue() > kMostBytes) continue;
      ShortArray array(*variable, number, static_cast<std::int64_t>(size.getFixedValue()));
      if (array.findAccesses()) array.rewrite(job.budget);
    }
  }
}

}  // namespace ocl2spv::adapt
