#include "passes/normalize/interpreter/memory.h"

#include <algorithm>
#include <string>

#include "support/text.h"

namespace ocl2spv::passes::normalize {
namespace {

constexpr unsigned kLocalMemorySpace = 3;

bool hasMembers(const Type* type) { return type->isAggregateType() || llvm::isa<llvm::FixedVectorType>(type); }

std::uint64_t countOfMembers(const Type* type) {
  if (const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) return vector->getNumElements();
  return type->isArrayTy() ? type->getArrayNumElements() : type->getStructNumElements();
}

bool isPlainNumber(const Type* type) { return type->isIntegerTy() || type->isFloatingPointTy(); }

}  // namespace

void Memory::spend(std::uint64_t steps) {
  budget_.poll();
  if (steps > budget_.limit() - spent_)
    throw NotConstant("takes more than the budget of " + std::to_string(budget_.limit()) + " steps (--budget)");
  spent_ += steps;
}

std::pair<Constant*, std::int64_t> Memory::resolve(Constant* pointer) const {
  llvm::APInt offset(layout_.getIndexTypeSizeInBits(pointer->getType()), 0);
  Value* base = pointer->stripAndAccumulateConstantOffsets(layout_, offset, /*AllowNonInbounds=*/true);
  return {llvm::cast<Constant>(base), offset.getSExtValue()};
}

Memory::Place Memory::placeOf(Constant* pointer, std::uint64_t count, bool writes) {
  const auto [base, offset] = resolve(pointer);
  auto* variable = llvm::dyn_cast<GlobalVariable>(base);
  if (variable == nullptr || !variable->hasDefinitiveInitializer() || variable->getAddressSpace() == kLocalMemorySpace)
    throw NotConstant("accesses memory that only a running kernel has");
  const auto [entry, isNew] = objects_.try_emplace(variable);
  Object& object = entry->second;
  if (isNew) {
    const std::uint64_t size = layout_.getTypeAllocSize(variable->getValueType());
    spend(size / 64);
    object.bytes.resize(size);
    write(variable->getInitializer(), {object, 0});
  }
  if (offset < 0 || count > object.bytes.size() || static_cast<std::uint64_t>(offset) > object.bytes.size() - count)
    throw NotConstant("accesses memory outside a variable");
  spend(count / 64);
  if (writes && !std::exchange(object.isWritten, true) && variable->getParent() != nullptr)
    written_.push_back(variable);
  return {object, static_cast<std::uint64_t>(offset)};
}

std::vector<std::uint64_t> Memory::addressesIn(Place place, std::uint64_t count) const {
  const std::uint64_t word = layout_.getPointerSize();
  std::vector<std::uint64_t> offsets;
  for (auto address = place.object.addresses.lower_bound(place.offset - std::min(place.offset, word - 1));
       count != 0 && address != place.object.addresses.end() && address->first < place.offset + count; ++address) {
    if (address->first < place.offset || address->first + word > place.offset + count)
      throw NotConstant("accesses part of an address");
    offsets.push_back(address->first);
  }
  return offsets;
}

void Memory::clear(Place place, std::uint64_t count, std::uint8_t byte) {
  for (const std::uint64_t offset : addressesIn(place, count)) place.object.addresses.erase(offset);
  std::fill_n(place.object.bytes.data() + place.offset, count, byte);
}

std::uint64_t Memory::offsetIn(Type* whole, unsigned member) const {
  if (auto* fields = llvm::dyn_cast<llvm::StructType>(whole))
    return layout_.getStructLayout(fields)->getElementOffset(member);
  Type* element = whole->getContainedType(0);
  if (whole->isVectorTy() && layout_.getTypeSizeInBits(element) != layout_.getTypeAllocSizeInBits(element))
    throw NotConstant("accesses a vector whose lanes are packed");
  return layout_.getTypeAllocSize(element) * member;
}

// NOLINTBEGIN(misc-no-recursion): the reader bounds the nesting of types.
Constant* Memory::read(Type* type, Place place) {
  const std::uint64_t size = layout_.getTypeStoreSize(type);
  const llvm::ArrayRef<std::uint8_t> bytes(place.object.bytes.data() + place.offset, size);
  const bool holdsAddress = !addressesIn(place, size).empty();
  spend(1);
  if (!holdsAddress && !type->isTargetExtTy() && llvm::all_of(bytes, [](std::uint8_t byte) { return byte == 0; }))
    return Constant::getNullValue(type);
  if (hasMembers(type)) {
    std::vector<Constant*> members;
    for (unsigned i = 0; i < countOfMembers(type); ++i) {
      Type* member = type->getContainedType(type->isStructTy() ? i : 0);
      members.push_back(read(member, {place.object, place.offset + offsetIn(type, i)}));
    }
    if (type->isVectorTy()) return llvm::ConstantVector::get(members);
    return type->isArrayTy() ? llvm::ConstantArray::get(llvm::cast<llvm::ArrayType>(type), members)
                             : llvm::ConstantStruct::get(llvm::cast<llvm::StructType>(type), members);
  }
  if (holdsAddress) {
    Constant* address = place.object.addresses.lower_bound(place.offset)->second;
    if (address->getType() != type) throw NotConstant("reads an address as another type");
    return address;
  }
  if (!type->isPointerTy() && !isPlainNumber(type)) throw NotConstant("reads an object of the device");
  llvm::APInt bits(static_cast<unsigned>(8 * size), 0);
  for (unsigned i = 0; i < size; ++i) bits.insertBits(bytes[i], 8 * i, 8);
  Constant* number = ConstantInt::get(type->getContext(), bits.trunc(layout_.getTypeSizeInBits(type)));
  return type->isPointerTy() ? ConstantExpr::getIntToPtr(number, type) : ConstantExpr::getBitCast(number, type);
}

/// The bytes are zero before.
void Memory::write(Constant* value, Place place) {
  spend(1);
  Type* type = value->getType();
  if (llvm::isa<llvm::UndefValue>(value) || value->isNullValue()) return;
  if (llvm::Operator::getOpcode(value) == Instruction::IntToPtr && llvm::isa<ConstantInt>(value->getOperand(0)) &&
      layout_.getTypeStoreSize(type) == layout_.getTypeStoreSize(value->getOperand(0)->getType())) {
    write(llvm::cast<Constant>(value->getOperand(0)), place);  // As a virtual table has its offsets.
  } else if (type->isPointerTy()) {
    place.object.addresses[place.offset] = value;
  } else if (hasMembers(type) && !llvm::isa<ConstantExpr>(value)) {
    for (unsigned i = 0; i < countOfMembers(type); ++i)
      write(value->getAggregateElement(i), {place.object, place.offset + offsetIn(type, i)});
  } else if (llvm::isa<ConstantInt, llvm::ConstantFP>(value)) {
    const auto size = static_cast<unsigned>(layout_.getTypeStoreSize(type));
    const auto* real = llvm::dyn_cast<llvm::ConstantFP>(value);
    const llvm::APInt bits = (real ? real->getValue().bitcastToAPInt() : value->getUniqueInteger()).zext(8 * size);
    for (unsigned i = 0; i < size; ++i)
      place.object.bytes[place.offset + i] = static_cast<std::uint8_t>(bits.extractBitsAsZExtValue(8, 8 * i));
  } else {
    throw NotConstant("computes with the number of an address");
  }
}
// NOLINTEND(misc-no-recursion)

Constant* Memory::load(Type* type, Constant* pointer) {
  return read(type, placeOf(pointer, layout_.getTypeStoreSize(type), false));
}

void Memory::store(Constant* value, Constant* pointer) {
  const std::uint64_t size = layout_.getTypeStoreSize(value->getType());
  const Place place = placeOf(pointer, size, true);
  clear(place, size);
  write(value, place);
}

void Memory::fill(Constant* pointer, std::uint8_t byte, std::uint64_t count) {
  if (count != 0) clear(placeOf(pointer, count, true), count, byte);
}

void Memory::copy(Constant* target, Constant* source, std::uint64_t count) {
  if (count == 0) return;
  const Place from = placeOf(source, count, false);
  const Place to = placeOf(target, count, true);
  const std::uint8_t* first = from.object.bytes.data() + from.offset;
  Object part{.bytes = {first, first + count}};
  for (const std::uint64_t offset : addressesIn(from, count))
    part.addresses[offset - from.offset + to.offset] = from.object.addresses[offset];
  clear(to, count);
  std::ranges::copy(part.bytes, to.object.bytes.data() + to.offset);
  to.object.addresses.merge(part.addresses);
}

void Memory::commit() {
  for (GlobalVariable* variable : written_) {
    Object& object = objects_.at(variable);
    for (Constant* address : llvm::make_second_range(object.addresses)) {
      const auto* pointee = llvm::dyn_cast<GlobalVariable>(resolve(address).first);
      if (pointee != nullptr && pointee->getParent() == nullptr)
        throw NotConstant("leaves the address of a private variable in " + quote(variable->getName()));
    }
    Constant* value = valueOfType(variable->getValueType(), object);
    if (value == nullptr) variable->setAlignment(layout_.getPreferredAlign(variable));
    variable->replaceInitializer(value != nullptr ? value : piecesOf(object, variable->getContext()));
  }
}

Constant* Memory::valueOfType(Type* type, Object& object) try {
  Constant* value = read(type, {object, 0});
  Object again{.bytes = std::vector<std::uint8_t>(object.bytes.size())};
  write(value, {again, 0});
  return again.bytes == object.bytes && again.addresses.size() >= object.addresses.size() ? value : nullptr;
} catch (const NotConstant&) {
  return nullptr;
}

Constant* Memory::piecesOf(const Object& object, llvm::LLVMContext& context) {
  std::vector<Constant*> pieces;
  std::uint64_t done = 0;
  const auto addBytesUpTo = [&](std::uint64_t end) {
    spend(1);
    if (end > done)
      pieces.push_back(llvm::ConstantDataArray::get(context, llvm::ArrayRef(&object.bytes[done], end - done)));
  };
  for (const auto& [offset, address] : object.addresses) {
    addBytesUpTo(offset);
    pieces.push_back(address);
    done = offset + layout_.getTypeStoreSize(address->getType());
  }
  addBytesUpTo(object.bytes.size());
  return llvm::ConstantStruct::getAnon(context, pieces, /*Packed=*/true);
}

}  // namespace ocl2spv::passes::normalize
