#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "mangle/signature.h"
#include "spirv/module.h"

namespace ocl2spv::builtins {

using spirv::Literal, spirv::Module, spirv::Type, spirv::Value;

struct ObjectLayout {
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
};

/// All that a generator sees of a call. The lowering implements it.
///
/// Arguments are those of the IR, so a result that is returned through a pointer comes first. A generator may open
/// blocks of its own if it leaves one open; it must fetch its arguments before the first branch.
class Call {
 public:
  virtual ~Call() = default;

  [[nodiscard]] virtual spirv::Module& module() const = 0;
  [[nodiscard]] virtual const mangle::Signature& signature() const = 0;
  /// A generator may return a pointer with another pointee than this type's.
  [[nodiscard]] virtual spirv::Type resultType() const = 0;
  [[nodiscard]] virtual std::size_t argumentCount() const = 0;

  /// A pointer comes with the right storage class but with any pointee.
  virtual spirv::Value argument(std::size_t index) = 0;
  virtual spirv::Value pointerArgument(std::size_t index, spirv::Type pointee) = 0;
  /// The bits of an integer or floating-point scalar that is known at translation time.
  [[nodiscard]] virtual std::optional<std::uint64_t> constantArgument(std::size_t index) const = 0;
  /// All that an integer argument can be, and perhaps more, if that is seen to be a few values. Otherwise none.
  [[nodiscard]] virtual std::vector<std::uint64_t> possibleArguments(std::size_t index) const = 0;

  /// The type that a pointer passes by value or returns (byval, sret); null for other arguments.
  virtual spirv::Type passedType(std::size_t index) = 0;
  /// The layout of the variable that a pointer argument is seen to point at, through casts.
  [[nodiscard]] virtual std::optional<ObjectLayout> pointedObject(std::size_t index) const = 0;
  /// The pointer before it was cast to the generic space, or else the argument itself; with any pointee.
  virtual spirv::Value specificPointer(std::size_t index) = 0;
  /// The kernel that an argument names, with its function type. Throws Refusal if it names none.
  virtual spirv::Value kernelArgument(std::size_t index) = 0;
};

}  // namespace ocl2spv::builtins
