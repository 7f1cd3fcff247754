#include "numbers.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <random>

namespace ocl2spv::test {
namespace {

constexpr Real kInfinity = std::numeric_limits<Real>::infinity();

int fractionBits(unsigned width) { return width == 16 ? 10 : width == 32 ? 23 : 52; }
int bias(unsigned width) { return (1 << (width - fractionBits(width) - 2)) - 1; }

std::vector<Real> edgeValues(Type type) {
  std::vector<Real> magnitudes{0,     1,     2,     3,       127,     128,     255,           256,
                               32767, 32768, 65535, 0x1p31L, 0x1p32L, 0x1p63L, type.highest()};
  if (type.isFloat()) {
    magnitudes.insert(magnitudes.end(),
                      {0.25, 0.5, 0.75, 1.5, 2.5, 127.5, 1 + type.ulp(1), type.ulp(0), kInfinity, NAN});
  } else {
    // The last three lie between two halves, floats and doubles.
    magnitudes.insert(magnitudes.end(), {type.lowest(), type.highest() - 1, 2049, 0x1p24L + 1, 0x1p53L + 1});
  }
  std::vector<Real> values;
  for (const Real magnitude : magnitudes) values.insert(values.end(), {type.fit(magnitude), type.fit(-magnitude)});
  return values;
}

Real randomValue(Type type, std::mt19937_64& random) {
  const Real sign = random() % 2 == 0 ? 1 : -1;
  if (!type.isFloat())
    return type.fit(sign *
                    static_cast<Real>(random() >> (64 - type.width) >> (random() % 2 * (random() % type.width))));
  const int exponent = static_cast<int>(random() % 9) - 3;
  return type.fit(sign * std::ldexp(static_cast<Real>(random()), exponent - 64));
}

}  // namespace

std::string Type::name() const {
  const std::string count = lanes == 1 ? "" : std::to_string(lanes);
  if (isFloat()) return (width == 16 ? "half" : width == 32 ? "float" : "double") + count;
  const std::string base = width == 8 ? "char" : width == 16 ? "short" : width == 32 ? "int" : "long";
  return (kind == Kind::Unsigned ? "u" : "") + base + count;
}

Real Type::lowest() const { return kind == Kind::Unsigned ? 0 : -highest() - (isFloat() ? 0 : 1); }

Real Type::highest() const {
  if (isFloat()) return std::ldexp(2 - ulp(1), bias(width));
  return std::ldexp(Real{1}, static_cast<int>(width) - (kind == Kind::Signed ? 1 : 0)) - 1;
}

Real Type::ulp(Real value) const {
  return std::ldexp(Real{1}, std::clamp(std::ilogb(value), 1 - bias(width), bias(width)) - fractionBits(width));
}

Real Type::fit(Real value, Rounding rounding) const {
  if (!isFloat()) return wrap(static_cast<Wide>(value));
  if (!std::isfinite(value)) return value;
  const Real rounded = roundToInteger(value / ulp(value), rounding) * ulp(value);
  if (std::fabs(rounded) <= highest()) return rounded;
  const bool reachesInfinity = rounding == Rounding::Even || rounding == (value > 0 ? Rounding::Up : Rounding::Down);
  return std::copysign(reachesInfinity ? kInfinity : highest(), value);
}

std::uint64_t Type::bits(Real value) const {
  if (!isFloat()) return static_cast<std::uint64_t>(static_cast<Wide>(value)) << (64 - width) >> (64 - width);
  if (width == 64) return std::bit_cast<std::uint64_t>(static_cast<double>(value));
  if (width == 32) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  const std::uint64_t sign = std::signbit(value) ? 0x8000 : 0;
  if (!std::isfinite(value)) return sign | (std::isnan(value) ? 0x7e00 : 0x7c00);
  // The leading one of a normal number carries into the exponent field.
  const auto exponent = static_cast<std::uint64_t>(std::max(std::ilogb(value), -14) + 14);
  return sign | ((exponent << 10) + static_cast<std::uint64_t>(std::fabs(value) / ulp(value)));
}

Real Type::fromBits(std::uint64_t bits) const {
  const unsigned spare = 64 - width;
  if (kind == Kind::Unsigned) return bits << spare >> spare;
  if (kind == Kind::Signed) return static_cast<std::int64_t>(bits << spare) >> spare;
  if (width == 64) return std::bit_cast<double>(bits);
  if (width == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const Real fraction = bits & 0x3ff;
  const Real finite = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  const Real special = fraction == 0 ? kInfinity : NAN;
  return std::copysign(exponent == 31 ? special : finite, (bits & 0x8000) != 0 ? Real{-1} : Real{1});
}

Real roundToInteger(Real value, Rounding rounding) {
  switch (rounding) {
    case Rounding::Even: return std::nearbyint(value);
    case Rounding::Zero: return std::trunc(value);
    case Rounding::Up: return std::ceil(value);
    default: return std::floor(value);
  }
}

std::vector<Real> sampleValues(Type type, std::size_t count, unsigned seed) {
  const std::vector<Real> edges = edgeValues(type);
  std::vector<Real> values = seed == 0 ? edges : sampleValues(type, count, 0);
  const std::size_t first = seed == 0 ? edges.size() : 0;
  values.resize(count);
  std::mt19937_64 random(seed);
  for (std::size_t index = first; index < count; ++index) {
    const std::uint64_t choice = random() % 8;
    if (choice == 0 && seed != 0) continue;
    values[index] = choice < 3 ? edges[random() % edges.size()] : randomValue(type, random);
  }
  return values;
}

void append(Bytes& bytes, Type type, Real value) {
  const std::uint64_t bits = type.bits(value);
  for (unsigned shift = 0; shift < type.width; shift += 8) bytes.push_back(bits >> shift & 0xff);
}

Real laneAt(const Bytes& bytes, std::size_t start, Type type, std::size_t index) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &bytes.at(start + index * type.width / 8), type.width / 8);
  return type.fromBits(bits);
}

}  // namespace ocl2spv::test
