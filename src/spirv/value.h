// The handles that the binary writer gives out: ids, types and typed values.
#pragma once

#include <spirv/unified1/spirv.hpp11>

#include <array>
#include <cstdint>
#include <vector>

namespace ocl2spv::spirv {

struct Id {
  std::uint32_t word = 0;

  explicit operator bool() const { return word != 0; }
  friend bool operator==(Id, Id) = default;
};

/// A number that stands in an instruction as itself, not as the id of a constant.
struct Literal {
  std::uint32_t word = 0;
};

struct ImageShape {
  spv::Dim dimension = spv::Dim::Dim2D;
  bool depth = false;
  bool arrayed = false;
  bool multisampled = false;
  spv::AccessQualifier access = spv::AccessQualifier::ReadOnly;
};

struct MatrixShape {
  static constexpr std::uint32_t kAccumulator = 2;

  std::uint32_t scope = 0;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  std::uint32_t use = 0;  ///< 0 and 1 for the factors of a product.

  friend bool operator==(const MatrixShape&, const MatrixShape&) = default;
};

struct TypeRecord;

/// A declared type. Two handles are equal exactly when they name the same declaration.
class Type {
 public:
  Type() = default;
  explicit Type(const TypeRecord* record) : record_(record) {}

  explicit operator bool() const { return record_ != nullptr; }
  friend bool operator==(Type, Type) = default;

  [[nodiscard]] Id id() const;
  [[nodiscard]] spv::Op opcode() const;

  [[nodiscard]] bool isVoid() const { return opcode() == spv::Op::OpTypeVoid; }
  [[nodiscard]] bool isVector() const { return opcode() == spv::Op::OpTypeVector; }
  [[nodiscard]] bool isPointer() const { return opcode() == spv::Op::OpTypePointer; }
  [[nodiscard]] bool isAggregate() const {
    return opcode() == spv::Op::OpTypeArray || opcode() == spv::Op::OpTypeStruct;
  }
  // These three hold for a scalar and for a vector of it.
  [[nodiscard]] bool isBool() const { return scalar().opcode() == spv::Op::OpTypeBool; }
  [[nodiscard]] bool isInteger() const { return scalar().opcode() == spv::Op::OpTypeInt; }
  [[nodiscard]] bool isFloat() const { return scalar().opcode() == spv::Op::OpTypeFloat; }

  /// Whether OpConstantNull takes the type. Images, samplers and pipes have no null.
  [[nodiscard]] bool hasNull() const;
  /// Whether it is or holds a cooperative matrix, whose size only the driver knows.
  [[nodiscard]] bool holdsMatrix() const;

  /// The lane type of a vector; any other type itself.
  [[nodiscard]] Type scalar() const { return isVector() ? element() : *this; }
  /// 1 for anything but a vector.
  [[nodiscard]] unsigned lanes() const;
  /// The bits of one lane of a number; 0 for other types.
  [[nodiscard]] unsigned width() const;
  /// The lane, array element, pointee, or the image of a sampled image.
  [[nodiscard]] Type element() const;
  [[nodiscard]] std::uint64_t arrayLength() const;
  [[nodiscard]] const std::vector<Type>& members() const;
  [[nodiscard]] spv::StorageClass storage() const;
  /// Of an image or a sampled image. A pipe has only the access.
  [[nodiscard]] const ImageShape& image() const;
  [[nodiscard]] const MatrixShape& matrix() const;

 private:
  friend class Module;
  const TypeRecord* record_ = nullptr;
};

struct TypeRecord {
  Id id;
  spv::Op opcode = spv::Op::OpNop;
  std::uint8_t width = 0;
  std::uint8_t lanes = 1;
  bool isHalf = false;  ///< A value of this type needs Float16, where the declaration needs only Float16Buffer.
  bool hasNull = true;
  bool holdsMatrix = false;
  bool isAllowed = false;    ///< The target has what the declaration needs.
  bool isUnwritten = false;  ///< It only serves to find a builtin's overload, and is not in the module.
  unsigned structDepth = 0;
  spv::StorageClass storage = spv::StorageClass::Function;
  Type element;
  std::uint64_t arrayLength = 0;
  std::vector<Type> members;
  ImageShape image;
  MatrixShape matrix;
  /// The pointers to this type that are declared already, by storage class.
  mutable std::array<Type, static_cast<unsigned>(spv::StorageClass::PushConstant) + 1> pointers;

  /// A class with a large number takes the slot of one that the same module cannot have.
  static constexpr unsigned slotOf(spv::StorageClass storage) {
    using enum spv::StorageClass;
    return static_cast<unsigned>(storage > PushConstant ? Output : storage);
  }
};

inline Id Type::id() const { return record_->id; }
inline spv::Op Type::opcode() const { return record_->opcode; }
inline bool Type::hasNull() const { return record_->hasNull; }
inline bool Type::holdsMatrix() const { return record_->holdsMatrix; }
inline unsigned Type::lanes() const { return record_->lanes; }
inline unsigned Type::width() const { return record_->width; }
inline Type Type::element() const { return record_->element; }
inline std::uint64_t Type::arrayLength() const { return record_->arrayLength; }
inline const std::vector<Type>& Type::members() const { return record_->members; }
inline spv::StorageClass Type::storage() const { return record_->storage; }
inline const ImageShape& Type::image() const { return record_->image; }
inline const MatrixShape& Type::matrix() const { return record_->matrix; }

struct Value {
  Id id;
  Type type;

  explicit operator bool() const { return static_cast<bool>(id); }
};

}  // namespace ocl2spv::spirv
