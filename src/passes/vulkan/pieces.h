// A value of any type as the numbers that it is made of in memory.
#pragma once

#include "passes/vulkan/passes.h"

namespace ocl2spv::passes::vulkan {

/// Says how memory can be accessed. Offsets count from the start of the value.
class Pieces {
 public:
  Pieces(Builder& builder, llvm::Align alignment) : builder_(builder), alignment_(alignment) {}
  virtual ~Pieces() = default;

  Value* read(Type* type, std::uint64_t offset = 0);
  void write(Value* value, std::uint64_t offset = 0);

 protected:
  /// The most bytes of one access.
  [[nodiscard]] virtual unsigned widest() const = 0;
  /// Whether an aligned number or vector is accessed as it is. Otherwise it is accessed as integers.
  [[nodiscard]] virtual bool keepsTypes() const { return false; }
  virtual Value* readPiece(Type* type, std::uint64_t offset) = 0;
  virtual void writePiece(Value* value, std::uint64_t offset) = 0;

  [[nodiscard]] Builder& builder() const { return builder_; }
  [[nodiscard]] llvm::Align alignmentAt(std::uint64_t offset) const { return commonAlignment(alignment_, offset); }

 private:
  [[nodiscard]] unsigned bytesOfLane(Type* type) const {
    return builder_.layout().getTypeStoreSize(type->getScalarType());
  }
  [[nodiscard]] unsigned pieceBytes(Type* type, std::uint64_t offset) const;
  [[nodiscard]] bool isOnePiece(Type* type, std::uint64_t offset) const;

  Builder& builder_;
  llvm::Align alignment_;
};

/// The bytes of the narrowest and the widest number in a type.
std::pair<unsigned, unsigned> widthsIn(const llvm::DataLayout& layout, Type* type);

}  // namespace ocl2spv::passes::vulkan
