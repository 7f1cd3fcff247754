// A symbol, parsed once into a structure so that nobody searches its text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::mangle {

/// Named is any class, enum or OpenCL object type. Other is what no builtin takes.
enum class Kind : std::uint8_t { Void, Bool, Signed, Unsigned, Float, Named, Other };

/// A parameter. For a pointer, the fields from `kind` to `name` describe what it finally points to.
struct Type {
  Kind kind = Kind::Other;
  unsigned width = 0;  ///< Bits in a lane of a number.
  unsigned lanes = 1;
  bool isAtomic = false;
  std::string name;           ///< Of a Named type, without scopes: "memory_order", "ocl_image2d_ro".
  unsigned indirections = 0;  ///< Pointers and references around the type.
  unsigned addressSpace = 0;  ///< Where the outermost pointer points.

  [[nodiscard]] bool isPointer() const { return indirections != 0; }
  friend bool operator==(const Type&, const Type&) = default;
};

struct Signature {
  /// The function's name with its scopes, without template arguments. The whole symbol if it is not mangled.
  std::string name;
  bool isMangled = false;
  bool isVariadic = false;
  std::vector<Type> parameters;  ///< Empty if the symbol is not mangled.
};

/// A symbol that is not a well-formed mangled function counts as not mangled.
Signature parse(std::string_view symbol);

/// The symbol as a person would write it, for messages: "fmin(float, float)".
std::string describe(std::string_view symbol);

}  // namespace ocl2spv::mangle
