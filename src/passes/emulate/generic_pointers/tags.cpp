#include "passes/emulate/generic_pointers/tags.h"

#include <cstdint>

namespace ocl2spv::passes::emulate::generic {
namespace {

constexpr unsigned kTagBits = 3;
constexpr unsigned kTagShift = 64 - kTagBits;

/// Whether its bits are already those of the integer.
bool needsNoTag(const Type* pointer) { return spacesOf(pointer->getPointerAddressSpace()) == kInGlobal; }

}  // namespace

Value* TagBuilder::convert(Value* pointer, Type* type) {
  if (pointer->getType() == type) return pointer;
  if (llvm::isa<llvm::ConstantPointerNull, llvm::UndefValue>(pointer)) return Constant::getNullValue(type);
  if (type->isPointerTy() && pointer->getType()->isPointerTy() && needsNoTag(type) && needsNoTag(pointer->getType()))
    return CreateAddrSpaceCast(pointer, type);
  Value* bits = tagged(pointer);
  if (!type->isPointerTy()) return bits;
  Value* address = untagged(bits, type);
  return needsNoTag(type) ? address : CreateSelect(CreateIsNull(bits), Constant::getNullValue(type), address);
}

Value* TagBuilder::forAccess(Value* pointer, unsigned space) {
  Type* type = getPtrTy(space);
  return pointer->getType() == type || needsNoTag(type) ? convert(pointer, type) : untagged(tagged(pointer), type);
}

Value* TagBuilder::tagOf(Value* pointer) {
  // Rounded, since an address may be negative or step below 0.
  Value* rounded = CreateAdd(convert(pointer, getInt64Ty()), getInt64(std::uint64_t{1} << (kTagShift - 1)));
  return CreateTrunc(CreateLShr(rounded, kTagShift), getInt32Ty());
}

Value* TagBuilder::tagged(Value* pointer) {
  if (!pointer->getType()->isPointerTy()) return pointer;
  Value* address = CreatePtrToInt(pointer, getInt64Ty());
  if (needsNoTag(pointer->getType())) return address;
  const std::uint64_t tag = tagFor(pointer->getType()->getPointerAddressSpace());
  Value* bits = CreateAdd(address, getInt64(tag << kTagShift));
  if (llvm::isa<AllocaInst, GlobalVariable>(pointer)) return bits;
  // The bits of null are not 0 on a device whose memory starts there.
  return CreateSelect(CreateIsNull(pointer), getInt64(0), bits);
}

/// It keeps one variable in memory.
Value* TagBuilder::zeroOfPrivateMemory() {
  if (anchor_ == nullptr) anchor_ = addVariable(*this, getInt32Ty());
  return CreateAnd(CreatePtrToInt(anchor_, getInt64Ty()), 1);
}

Value* TagBuilder::untagged(Value* bits, Type* type) {
  Value* address = needsNoTag(type) ? bits : CreateAShr(CreateShl(bits, kTagBits), kTagBits);
  if (type->getPointerAddressSpace() == kPrivateSpace && rules_.has("vanished-variables"))
    address = CreateOr(address, zeroOfPrivateMemory());
  Value* pointer = CreateIntToPtr(address, type);
  const bool isLocal = type->getPointerAddressSpace() == kLocalSpace;
  return isLocal && rules_.has("local-pointers-from-integers") ? hidden(*this, pointer) : pointer;
}

}  // namespace ocl2spv::passes::emulate::generic
