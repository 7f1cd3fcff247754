#include "passes/vulkan/pieces.h"

namespace ocl2spv::passes::vulkan {
namespace {

Type* memberOf(Type* aggregate, unsigned index) { return llvm::ExtractValueInst::getIndexedType(aggregate, index); }

/// An event says nothing, since each copy is made where it starts.
bool hasNoBytes(Type* type) {
  refuseQueuesAndPipes(type);
  if (type->isTargetExtTy() && type->getTargetExtName() != "spirv.Event")
    throw notImplemented("the type " + spelling(type) + " in memory, for Vulkan");
  return type->isTargetExtTy();
}

}  // namespace

unsigned Pieces::pieceBytes(Type* type, std::uint64_t offset) const {
  return std::min<std::uint64_t>({bytesOfLane(type), alignmentAt(offset).value(), widest()});
}

bool Pieces::isOnePiece(Type* type, std::uint64_t offset) const {
  return keepsTypes() && pieceBytes(type, offset) == bytesOfLane(type);
}

Value* Pieces::read(Type* type, std::uint64_t offset) {
  builder_.charge(0);
  if (hasNoBytes(type)) return Constant::getNullValue(type);
  Values parts;
  if (type->isAggregateType()) {
    for (unsigned index = 0; index < memberCount(type); ++index)
      parts.push_back(read(memberOf(type, index), offset + offsetOfMember(builder_.layout(), type, index)));
    return builder_.aggregate(type, parts);
  }
  if (isOnePiece(type, offset)) return readPiece(type, offset);
  const std::uint64_t size = bytesOfLane(type);
  if (type->isVectorTy()) {
    for (unsigned lane = 0; lane < laneCount(type); ++lane)
      parts.push_back(read(type->getScalarType(), offset + lane * size));
    return builder_.fromLanes(type, parts);
  }
  const unsigned step = pieceBytes(type, offset);
  Value* bits = builder_.getIntN(8 * size, 0);
  for (unsigned done = 0; done < size; done += step) {
    Value* piece = readPiece(builder_.getIntNTy(8 * step), offset + done);
    bits = builder_.bitOr(bits, builder_.shiftLeft(builder_.resize(piece, 8 * size), 8 * done));
  }
  return type->isIntegerTy(1) ? builder_.CreateIsNotNull(bits) : builder_.CreateBitOrPointerCast(bits, type);
}

void Pieces::write(Value* value, std::uint64_t offset) {
  builder_.charge(1);
  Type* type = value->getType();
  if (hasNoBytes(type)) return;
  if (type->isAggregateType()) {
    for (unsigned index = 0; index < memberCount(type); ++index)
      write(builder_.CreateExtractValue(value, index), offset + offsetOfMember(builder_.layout(), type, index));
    return;
  }
  if (isOnePiece(type, offset)) return writePiece(value, offset);
  const std::uint64_t size = bytesOfLane(type);
  if (type->isVectorTy()) {
    for (const auto [lane, part] : llvm::enumerate(builder_.lanes(value))) write(part, offset + lane * size);
    return;
  }
  const unsigned step = pieceBytes(type, offset);
  Value* bits = builder_.CreateBitOrPointerCast(value, builder_.getIntNTy(8 * size));
  for (unsigned done = 0; done < size; done += step)
    writePiece(builder_.resize(builder_.shiftRight(bits, 8 * done), 8 * step), offset + done);
}

std::pair<unsigned, unsigned> widthsIn(const llvm::DataLayout& layout, Type* type) {
  std::pair<unsigned, unsigned> widths{8, 1};
  llvm::SetVector<Type*> parts;
  parts.insert(type);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    Type* part = parts[i];
    if (part->isAggregateType()) parts.insert_range(part->subtypes());
    if (part->isAggregateType() || part->isTargetExtTy()) continue;
    const unsigned bytes = layout.getTypeStoreSize(part->getScalarType());
    widths = {std::min(widths.first, bytes), std::max(widths.second, bytes)};
  }
  return widths;
}

}  // namespace ocl2spv::passes::vulkan
