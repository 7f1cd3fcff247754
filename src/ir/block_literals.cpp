#include "ir/block_literals.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include <cstdint>
#include <utility>

#include "ir/address_spaces.h"
#include "ir/calls.h"
#include "ir/flow.h"

namespace ocl2spv::ir {
namespace {

constexpr unsigned kAddressField = 2;
constexpr std::int64_t kAddressOffset = 8;

bool startsLikeLiteral(const Type* type) {
  const auto* fields = llvm::dyn_cast<llvm::StructType>(type);
  return fields != nullptr && fields->getNumElements() > kAddressField && fields->getElementType(0)->isIntegerTy(32) &&
         fields->getElementType(1)->isIntegerTy(32) && fields->getElementType(kAddressField)->isPointerTy();
}

/// Whether the address in a literal is seen to be loaded or copied.
bool readsAddress(const Value& literal, const llvm::DataLayout& layout) {
  const std::int64_t end = kAddressOffset + layout.getPointerSize();
  for (llvm::SmallVector<std::pair<const Value*, std::int64_t>> places{{&literal, 0}}; !places.empty();) {
    const auto [place, offset] = places.pop_back_val();
    for (const llvm::User* user : place->users()) {
      if (isDerived(user, kCasts)) {
        places.emplace_back(user, offset);
      } else if (const auto* step = llvm::dyn_cast<llvm::GEPOperator>(user)) {
        llvm::APInt sum(layout.getIndexSizeInBits(0), offset, /*isSigned=*/true);
        if (step->accumulateConstantOffset(layout, sum)) places.emplace_back(user, sum.getSExtValue());
      } else if (llvm::isa<LoadInst>(user)) {
        const auto size = static_cast<std::int64_t>(layout.getTypeStoreSize(user->getType()).getKnownMinValue());
        if (offset < end && offset + size > kAddressOffset) return true;
      } else if (const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(user)) {
        if (copy->getRawSource() == place && offset < end) return true;
      }
    }
  }
  return false;
}

bool fillsPrivateLiteral(const StoreInst& store, const llvm::DataLayout& layout) {
  llvm::APInt offset(layout.getIndexSizeInBits(0), 0);
  const auto* literal = llvm::dyn_cast<AllocaInst>(
      store.getPointerOperand()->stripAndAccumulateConstantOffsets(layout, offset, /*AllowNonInbounds=*/true));
  return literal != nullptr && offset == kAddressOffset && startsLikeLiteral(literal->getAllocatedType()) &&
         !readsAddress(*literal, layout);
}

bool isConstantLiteral(const llvm::ConstantStruct& literal, const llvm::DataLayout& layout) {
  const auto* size = llvm::dyn_cast<ConstantInt>(literal.getOperand(0));
  if (!startsLikeLiteral(literal.getType()) || size == nullptr ||
      size->getZExtValue() != layout.getTypeAllocSize(literal.getType())) {
    return false;
  }
  return llvm::all_of(literal.users(), [&](const llvm::User* user) {
    return llvm::isa<GlobalVariable>(user) && !readsAddress(*user, layout);
  });
}

bool fillsLiteral(const Use& use, const llvm::DataLayout& layout) {
  if (const auto* store = llvm::dyn_cast<StoreInst>(use.getUser())) {
    return use.getOperandNo() == 0 && fillsPrivateLiteral(*store, layout);
  }
  const auto* literal = llvm::dyn_cast<llvm::ConstantStruct>(use.getUser());
  return literal != nullptr && use.getOperandNo() == kAddressField && isConstantLiteral(*literal, layout);
}

bool takesLiteral(const Function& function) {
  const unsigned index = function.hasStructRetAttr() ? 1 : 0;
  return index < function.arg_size() &&
         function.getArg(index)->getType() == llvm::PointerType::get(function.getContext(), kGenericSpace);
}

}  // namespace

bool isBlockFunction(const Function& function) {
  if (!takesLiteral(function)) return false;
  function.removeDeadConstantUsers();
  return llvm::all_of(followOnward(const_cast<Function*>(&function), kCasts).ends,
                      [&](const Use* use) { return isCallee(*use) || fillsLiteral(*use, function.getDataLayout()); });
}

}  // namespace ocl2spv::ir
