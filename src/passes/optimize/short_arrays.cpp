// Each number gets a variable of its own, and so can have a register. A driver would otherwise use memory, or index
// registers one work-item at a time.
#include "passes/optimize/passes.h"

#include <llvm/IR/ValueHandle.h>

#include <cstdint>
#include <optional>
#include <utility>

namespace ocl2spv::passes::optimize {
namespace {

/// With more numbers to choose from, a CPU is far slower to select than to index.
constexpr std::int64_t kMostChoices = 4;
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
Type* numberIn(Type* type) {
  while (type->isArrayTy() || type->isVectorTy() || (type->isStructTy() && type->getNumContainedTypes() == 1))
    type = type->getContainedType(0);
  const unsigned bits = type->getScalarSizeInBits();
  return bits >= 8 && bits <= 64 && llvm::isPowerOf2_32(bits) ? type : nullptr;
}

class ShortArray {
 public:
  ShortArray(AllocaInst& variable, Type* number, std::int64_t size, Budget& budget)
      : variable_(variable),
        budget_(budget),
        layout_(variable.getDataLayout()),
        builder_(variable.getContext()),
        number_(number),
        unit_(number->getScalarSizeInBits() / 8),
        size_(size),
        cells_(size / unit_) {}

  /// Whether every use is understood, and one has a variable index. Any other keeps the array in memory anyway.
  bool findAccesses() {
    llvm::SmallVector<std::pair<Instruction*, Place>> pending{{&variable_, {}}};
    while (!pending.empty()) {
      const auto [address, place] = pending.pop_back_val();
      if (address->isUsedByMetadata() || isDecorated(*address)) return false;  // A debugger shows it as an array.
      addresses_.push_back(address);
      for (llvm::User* user : address->users()) {
        if (auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(user)) {
          const std::optional<Place> next = after(*step, place);
          if (!next) return false;
          pending.emplace_back(step, *next);
        } else if (isUnderstood(*llvm::cast<Instruction>(user), place)) {
          accesses_.push_back({.instruction = llvm::cast<Instruction>(user), .place = place});
        } else {
          return false;
        }
      }
    }
    return llvm::any_of(accesses_, [](const Access& access) { return access.place.stride != 0; });
  }

  [[nodiscard]] bool storesByIndex() const {
    return llvm::any_of(
        accesses_, [](const Access& one) { return one.place.stride != 0 && llvm::isa<StoreInst>(one.instruction); });
  }

  void split() {
    for (const auto& [access, place] : accesses_) {
      builder_.SetInsertPoint(access);
      if (const auto* filling = llvm::dyn_cast<llvm::MemSetInst>(access)) {
        fill(*filling, place.start);
      } else if (!access->isLifetimeStartOrEnd()) {
        select(*access, place);
      }
      access->eraseFromParent();
    }
    for (Instruction* address : llvm::reverse(addresses_)) address->eraseFromParent();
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

  [[nodiscard]] bool isUnderstood(const Instruction& user, const Place& place) const {
    if (user.isLifetimeStartOrEnd()) return true;
    if (user.isVolatile() || user.isAtomic() || isDecorated(user)) return false;
    if (const auto* filling = llvm::dyn_cast<llvm::MemSetInst>(&user)) {
      const auto* length = llvm::dyn_cast<ConstantInt>(filling->getLength());
      return place.stride == 0 && llvm::isa<ConstantInt>(filling->getValue()) && length != nullptr &&
             length->getValue().ule(size_) && coversCells(place.start, length->getSExtValue());
    }
    if (!llvm::isa<LoadInst, StoreInst>(user)) return false;
    // Bits of another type must not pass through a selection of floats. This also finds an address that is stored.
    const Type* type = llvm::getLoadStoreType(&user);
    if (type->getScalarType() != number_ || type->isScalableTy()) return false;
    const std::int64_t width = widthOf(user);
    if (place.stride == 0) return coversCells(place.start, width);
    const std::int64_t first = firstOffset(place);
    return place.stride % unit_ == 0 && coversCells(first, width) &&
           ((size_ - width - first) / place.stride + 1) * (width / unit_) <= kMostChoices;
  }

  [[nodiscard]] bool coversCells(std::int64_t offset, std::int64_t width) const {
    return offset >= 0 && width >= 0 && offset + width <= size_ && offset % unit_ == 0 && width % unit_ == 0;
  }

  [[nodiscard]] std::int64_t widthOf(const Instruction& access) const {
    return static_cast<std::int64_t>(layout_.getTypeStoreSize(llvm::getLoadStoreType(&access)));
  }

  static std::int64_t firstOffset(const Place& place) { return llvm::mod(place.start, place.stride); }

  AllocaInst* cellAt(std::int64_t offset) {
    budget_.charge(1, "a short array with a variable index");
    AllocaInst*& cell = cells_[offset / unit_];
    if (cell == nullptr) cell = llvm::IRBuilder<>(&variable_).CreateAlloca(number_, variable_.getAddressSpace());
    return cell;
  }

  Value* read(Type* type, std::int64_t offset) {
    const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
    if (vector == nullptr) return builder_.CreateLoad(number_, cellAt(offset));
    Value* lanes = llvm::PoisonValue::get(type);
    for (unsigned lane = 0; lane < vector->getNumElements(); ++lane)
      lanes = builder_.CreateInsertElement(lanes, builder_.CreateLoad(number_, cellAt(offset + lane * unit_)), lane);
    return lanes;
  }

  void write(Value* value, std::int64_t offset) {
    const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(value->getType());
    if (vector == nullptr) {
      builder_.CreateStore(value, cellAt(offset));
      return;
    }
    for (unsigned lane = 0; lane < vector->getNumElements(); ++lane)
      builder_.CreateStore(builder_.CreateExtractElement(value, lane), cellAt(offset + lane * unit_));
  }

  void fill(const llvm::MemSetInst& filling, std::int64_t start) {
    const llvm::APInt& byte = llvm::cast<ConstantInt>(filling.getValue())->getValue();
    Value* bits = builder_.getInt(llvm::APInt::getSplat(number_->getScalarSizeInBits(), byte));
    const std::int64_t end = start + llvm::cast<ConstantInt>(filling.getLength())->getSExtValue();
    for (std::int64_t offset = start; offset < end; offset += unit_)
      write(builder_.CreateBitCast(bits, number_), offset);
  }

  void select(Instruction& access, const Place& place) {
    Type* type = llvm::getLoadStoreType(&access);
    Value* stored = llvm::isa<StoreInst>(access) ? access.getOperand(0) : nullptr;
    if (place.stride == 0) {
      stored != nullptr ? write(stored, place.start) : access.replaceAllUsesWith(read(type, place.start));
      return;
    }
    Type* indexType = layout_.getIndexType(variable_.getType());
    Value* index = builder_.CreateSExtOrTrunc(place.index, indexType);
    Value* chosen = nullptr;
    for (std::int64_t offset = firstOffset(place); offset + widthOf(access) <= size_; offset += place.stride) {
      const auto ifMeant = [&](Value* meant, Value* otherwise) {
        Value* position = ConstantInt::getSigned(indexType, (offset - place.start) / place.stride);
        return builder_.CreateSelect(builder_.CreateICmpEQ(index, position), meant, otherwise);
      };
      Value* content = read(type, offset);
      if (stored != nullptr) {
        write(ifMeant(stored, content), offset);
      } else {
        chosen = chosen == nullptr ? content : ifMeant(content, chosen);
      }
    }
    if (stored == nullptr) access.replaceAllUsesWith(chosen);
  }

  AllocaInst& variable_;
  Budget& budget_;
  const llvm::DataLayout& layout_;
  llvm::IRBuilder<> builder_;
  Type* number_;
  std::int64_t unit_;
  std::int64_t size_;
  llvm::SmallVector<AllocaInst*> cells_;
  llvm::SmallVector<Access> accesses_;
  llvm::SmallVector<Instruction*> addresses_;  ///< Each after the one that it starts from.
};

}  // namespace

void selectInShortArrays(Job& job) {
  for (Function& function : job.module) {
    if (function.isDeclaration() || function.hasOptNone()) continue;
    llvm::SmallVector<AllocaInst*> variables;
    for (Instruction& instruction : function.front()) {
      auto* variable = llvm::dyn_cast<AllocaInst>(&instruction);
      if (variable != nullptr && !variable->isArrayAllocation()) variables.push_back(variable);
    }
    for (AllocaInst* variable : variables) {
      Type* number = numberIn(variable->getAllocatedType());
      if (number == nullptr || number == variable->getAllocatedType()) continue;
      const llvm::TypeSize size = variable->getDataLayout().getTypeAllocSize(variable->getAllocatedType());
      if (size.isScalable() || size.getFixedValue() > kMostBytes) continue;
      ShortArray array(*variable, number, static_cast<std::int64_t>(size.getFixedValue()), job.budget);
      if (array.findAccesses() && !(job.rules.indexesCheaply() && array.storesByIndex())) array.split();
    }
  }
}

}  // namespace ocl2spv::passes::optimize
