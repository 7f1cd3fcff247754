// A symbol, parsed once into a structure so that nobody searches its text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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
  [[nodiscard]] bool isInteger() const { return kind == Kind::Signed || kind == Kind::Unsigned; }
  [[nodiscard]] bool isNumber() const { return isInteger() || kind == Kind::Float; }
  friend bool operator==(const Type&, const Type&) = default;
};

/// In the order of SPIR-V's FPRoundingMode.
enum class Rounding : std::uint8_t { NearestEven, TowardZero, TowardPositive, TowardNegative };

/// What follows the stem in a name such as convert_uchar4_sat_rte or __spirv_FConvert_Rhalf_rtz.
struct Suffix {
  std::size_t length = 0;
  bool saturates = false;
  std::optional<Rounding> rounding;
};

struct Signature {
  /// The function's name with its scopes, without template arguments. Usually the whole symbol if it is not mangled.
  std::string name;
  bool isMangled = false;
  bool isVariadic = false;
  bool isTemplate = false;
  std::vector<Type> parameters;  ///< Empty if the symbol is not mangled.
  /// Known for a template, and from the _R suffix of a __spirv_ name.
  std::optional<Type> result;
  Suffix suffix;  ///< Of a __spirv_ name only.

  [[nodiscard]] std::string_view stem() const { return std::string_view(name).substr(0, name.size() - suffix.length); }
  [[nodiscard]] bool isSpirvSpelling() const;
  /// A __spirv_ symbol that lists another number of parameters than the function has counts as not mangled.
  void forgetMadeUpTypes(std::size_t count) {
    if (!isSpirvSpelling() || isVariadic || parameters.size() == count) return;
    isMangled = false;
    parameters.clear();
  }
};

inline constexpr std::string_view kSpirvPrefix = "__spirv_";
inline bool Signature::isSpirvSpelling() const { return name.starts_with(kSpirvPrefix); }

/// Rewrites append this and a number to a builtin's symbol, to declare it again with other types.
inline constexpr std::string_view kVariantMark = ".ocl2spv.variant.";
inline std::string_view withoutVariant(std::string_view symbol) { return symbol.substr(0, symbol.find(kVariantMark)); }

/// A symbol that is not a well-formed mangled function counts as not mangled.
Signature parse(std::string_view symbol);

/// The name of a function, a variable or a SYCL kernel with its scopes, or else the symbol.
std::string readableName(std::string_view symbol);

/// The name in a symbol that starts like a mangled global function, however it goes on. Otherwise empty.
std::string_view leadingName(std::string_view symbol);

/// The symbol as a person would write it, for messages: "fmin(float, float)".
std::string describe(std::string_view symbol);

}  // namespace ocl2spv::mangle
