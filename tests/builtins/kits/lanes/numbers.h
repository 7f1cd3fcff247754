// OpenCL's numbers on the host. Every value of every type is exact as a long double.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace ocl2spv::test {

using Real = long double;
__extension__ using Wide = __int128;
static_assert(std::numeric_limits<Real>::digits >= 64);

enum class Kind : std::uint8_t { Signed, Unsigned, Float };
enum class Rounding : std::uint8_t { Even, Zero, Up, Down };

struct Type {
  Kind kind;
  unsigned width;
  unsigned lanes = 1;

  [[nodiscard]] Type operator[](unsigned count) const { return {kind, width, count}; }
  [[nodiscard]] Type as(Kind other) const { return {other, width, lanes}; }
  [[nodiscard]] bool isFloat() const { return kind == Kind::Float; }
  [[nodiscard]] std::string name() const;
  /// Lanes from one array element to the next.
  [[nodiscard]] unsigned stride() const { return lanes == 3 ? 4 : lanes; }
  /// The ends of the finite range.
  [[nodiscard]] Real lowest() const;
  [[nodiscard]] Real highest() const;
  /// The distance between the floats around a value.
  [[nodiscard]] Real ulp(Real value) const;

  /// The nearest float, or an integer modulo the range.
  [[nodiscard]] Real fit(Real value, Rounding rounding = Rounding::Even) const;
  [[nodiscard]] Real wrap(Wide value) const { return fromBits(static_cast<std::uint64_t>(value)); }
  [[nodiscard]] std::uint64_t bits(Real value) const;
  [[nodiscard]] Real fromBits(std::uint64_t bits) const;
};

inline constexpr Type kChar{Kind::Signed, 8}, kUChar{Kind::Unsigned, 8};
inline constexpr Type kShort{Kind::Signed, 16}, kUShort{Kind::Unsigned, 16};
inline constexpr Type kInt{Kind::Signed, 32}, kUInt{Kind::Unsigned, 32};
inline constexpr Type kLong{Kind::Signed, 64}, kULong{Kind::Unsigned, 64};
inline constexpr Type kHalf{Kind::Float, 16}, kFloat{Kind::Float, 32}, kDouble{Kind::Float, 64};

using Types = std::vector<Type>;
inline const Types kIntegers{kChar, kUChar, kShort, kUShort, kInt, kUInt, kLong, kULong};
inline const Types kFloats{kFloat, kDouble, kHalf};
inline const Types kNumbers{kChar, kUChar, kShort, kUShort, kInt, kUInt, kLong, kULong, kFloat, kDouble, kHalf};
inline const std::vector<unsigned> kVectorSizes{2, 3, 4, 8, 16};

struct RoundingSuffix {
  const char* text;
  Rounding rounding;
};
inline const std::vector<RoundingSuffix> kRoundings{
    {"_rte", Rounding::Even}, {"_rtz", Rounding::Zero}, {"_rtp", Rounding::Up}, {"_rtn", Rounding::Down}};

Real roundToInteger(Real value, Rounding rounding);

/// Edge values and seeded random ones of both signs. Seed 0 starts with every edge value; other seeds often repeat
/// its values, so that binary functions meet equal arguments.
std::vector<Real> sampleValues(Type type, std::size_t count, unsigned seed);

using Bytes = std::vector<unsigned char>;
void append(Bytes& bytes, Type type, Real value);
/// The lane at an index, counted in lanes from the byte at `start`.
Real laneAt(const Bytes& bytes, std::size_t start, Type type, std::size_t index);

}  // namespace ocl2spv::test
