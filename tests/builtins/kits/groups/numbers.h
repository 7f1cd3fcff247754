// OpenCL's scalar types on the host, where every value is its bits.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::test {

using Bits = std::uint64_t;

struct Number {
  enum Kind : std::uint8_t { Signed, Unsigned, Float };

  const char* name;
  Kind kind;
  unsigned width;

  [[nodiscard]] bool isFloat() const { return kind == Float; }
  [[nodiscard]] Bits mask() const { return ~Bits{0} >> (64 - width); }
  /// The unsigned integer type of the same width.
  [[nodiscard]] std::string bitsName() const;
  [[nodiscard]] double toDouble(Bits bits) const;
  [[nodiscard]] Bits fromDouble(double value) const;
  /// Eight values: for integers the ends of both ranges, for floats numbers of both signs.
  [[nodiscard]] std::vector<Bits> edges() const;
  /// An operator as OpenCL C names it ("add", "logical_or"), or as atomicrmw does where OpenCL C has none.
  [[nodiscard]] Bits apply(std::string_view operation, Bits left, Bits right) const;
  /// The value that an operator leaves its other operand unchanged with.
  [[nodiscard]] Bits identity(std::string_view operation) const;
};

inline constexpr Number kChar{"char", Number::Signed, 8};
inline constexpr Number kUChar{"uchar", Number::Unsigned, 8};
inline constexpr Number kShort{"short", Number::Signed, 16};
inline constexpr Number kUShort{"ushort", Number::Unsigned, 16};
inline constexpr Number kInt{"int", Number::Signed, 32};
inline constexpr Number kUInt{"uint", Number::Unsigned, 32};
inline constexpr Number kLong{"long", Number::Signed, 64};
inline constexpr Number kULong{"ulong", Number::Unsigned, 64};
inline constexpr Number kHalf{"half", Number::Float, 16};
inline constexpr Number kFloat{"float", Number::Float, 32};
inline constexpr Number kDouble{"double", Number::Float, 64};

}  // namespace ocl2spv::test
