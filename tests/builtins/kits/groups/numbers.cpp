#include "numbers.h"

#include <bit>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace ocl2spv::test {
namespace {

double applyToFloats(std::string_view operation, double left, double right) {
  if (operation == "add") return left + right;
  if (operation == "sub") return left - right;
  if (operation == "mul") return left * right;
  if (operation == "min") return std::fmin(left, right);
  if (operation == "max") return std::fmax(left, right);
  if (operation.ends_with("num")) {
    if (std::isnan(left) || std::isnan(right)) return std::isnan(left) ? right : left;
    operation.remove_suffix(3);
  }
  if (std::isnan(left) || std::isnan(right)) return std::numeric_limits<double>::quiet_NaN();
  const bool isLess = left < right || (left == right && std::signbit(left));
  if (operation == "minimum") return isLess ? left : right;
  if (operation == "maximum") return isLess ? right : left;
  throw std::invalid_argument("no float operator " + std::string(operation));
}

Bits applyToIntegers(std::string_view operation, Bits left, Bits right, bool isLess) {
  if (operation == "add") return left + right;
  if (operation == "sub") return left - right;
  if (operation == "mul") return left * right;
  if (operation == "inc") return left + 1;
  if (operation == "dec") return left - 1;
  if (operation == "min") return isLess ? left : right;
  if (operation == "max") return isLess ? right : left;
  if (operation == "and") return left & right;
  if (operation == "nand") return ~(left & right);
  if (operation == "or") return left | right;
  if (operation == "xor") return left ^ right;
  if (operation == "logical_and") return left != 0 && right != 0;
  if (operation == "logical_or") return left != 0 || right != 0;
  if (operation == "logical_xor") return (left != 0) != (right != 0);
  if (operation == "uinc_wrap") return left >= right ? 0 : left + 1;
  if (operation == "udec_wrap") return left == 0 || left > right ? right : left - 1;
  if (operation == "usub_cond") return left >= right ? left - right : left;
  if (operation == "usub_sat") return left >= right ? left - right : 0;
  throw std::invalid_argument("no integer operator " + std::string(operation));
}

}  // namespace

std::string Number::bitsName() const {
  return width == 8 ? "uchar" : width == 16 ? "ushort" : width == 32 ? "uint" : "ulong";
}

double Number::toDouble(Bits bits) const {
  if (width == 16) return static_cast<double>(std::bit_cast<_Float16>(static_cast<std::uint16_t>(bits)));
  return width == 32 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

Bits Number::fromDouble(double value) const {
  if (width == 16) return std::bit_cast<std::uint16_t>(static_cast<_Float16>(value));
  return width == 32 ? std::bit_cast<std::uint32_t>(static_cast<float>(value)) : std::bit_cast<Bits>(value);
}

std::vector<Bits> Number::edges() const {
  const Bits top = Bits{1} << (width - 1);
  if (!isFloat()) return {0, 1, 6, top - 1, top, mask() - 2, mask(), 0xc3a5'96f0'5a3c'69e1 & mask()};
  std::vector<Bits> values;
  for (const double value : {0.0, 1.0, -1.0, 0.1, -2.75, 1000.5, -30000.0, 0x1p-13})
    values.push_back(fromDouble(value));
  return values;
}

Bits Number::apply(std::string_view operation, Bits left, Bits right) const {
  if (operation == "xchg") return right;
  if (isFloat()) return fromDouble(applyToFloats(operation, toDouble(left), toDouble(right)));
  const Bits bias = kind == Signed ? Bits{1} << (width - 1) : 0;
  return applyToIntegers(operation, left, right, (left ^ bias) < (right ^ bias)) & mask();
}

Bits Number::identity(std::string_view operation) const {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const Bits greatest = kind == Signed ? mask() >> 1 : mask();
  if (operation == "min") return isFloat() ? fromDouble(kInfinity) : greatest;
  if (operation == "max") return isFloat() ? fromDouble(-kInfinity) : greatest ^ mask();
  if (operation == "mul") return isFloat() ? fromDouble(1) : 1;
  if (operation == "and") return mask();
  return operation == "logical_and" ? 1 : 0;
}

}  // namespace ocl2spv::test
