// Conversions to and from bfloat16 and tensor float 32.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "batch.h"

namespace ocl2spv::test {
namespace {

/// The nearest number with a float's range and this many significant bits.
Real withPrecision(Real value, int digits) {
  if (!std::isfinite(value) || value == 0) return value;
  const int exponent = std::max(std::ilogb(value), std::numeric_limits<float>::min_exponent - 1);
  const Real unit = std::ldexp(1.0L, exponent - digits + 1);
  return kFloat.fit(std::nearbyint(value / unit) * unit);
}

Case toBfloat(const std::string& name, unsigned lanes) {
  // The result goes back to a float, since any NaN will do.
  const std::string bits = "convert_" + kUInt[lanes].name() + "(" + name + "(a))";
  return {.name = name,
          .result = kFloat[lanes],
          .parameters = {kFloat[lanes]},
          .eachLane = [](const Operands& x) { return withPrecision(x.a, 8); },
          .body = "r = as_" + kFloat[lanes].name() + "(" + bits + " << 16);",
          .declaration = kUShort[lanes].name() + " " + name + "(" + kFloat[lanes].name() + ")"};
}

Case fromBfloat(const std::string& name, unsigned lanes) {
  return {.name = name,
          .result = kFloat[lanes],
          .parameters = {kUShort[lanes]},
          .eachLane = [](const Operands& x) { return kFloat.fromBits(kUShort.bits(x.a) << 16); },
          .declaration = kFloat[lanes].name() + " " + name + "(" + kUShort[lanes].name() + ")"};
}

TEST(ShortFloats, Conversions) {
  Batch batch;
  for (const unsigned lanes : {1, 2, 3, 4, 8, 16}) {
    const std::string count = lanes == 1 ? "" : std::to_string(lanes);
    batch.add(toBfloat("intel_convert_bfloat16" + count + "_as_ushort" + count, lanes));
    batch.add(fromBfloat("intel_convert_as_bfloat16" + count + "_float" + count, lanes));
  }
  for (const Type type : batch.shapes({kFloat})) {
    batch.add(toBfloat("__spirv_ConvertFToBF16INTEL", type.lanes));
    batch.add(fromBfloat("__spirv_ConvertBF16ToFINTEL", type.lanes));
    batch.add({"__spirv_RoundFToTF32INTEL", type, {type}, [](const Operands& x) { return withPrecision(x.a, 11); }});
  }
  batch.check();
}

TEST(ShortFloats, TiesGoToEven) {
  Batch batch;
  // The argument's low bits become exactly half a unit.
  Case bfloat = toBfloat("__spirv_ConvertFToBF16INTEL", 1);
  bfloat.body = "r = as_float((uint)" + bfloat.name + "(as_float(as_uint(a) & ~0xffff | 0x8000)) << 16);";
  bfloat.eachLane = [](const Operands& x) {
    return withPrecision(kFloat.fromBits((kFloat.bits(x.a) & ~0xffffU) | 0x8000), 8);
  };
  batch.add(bfloat);
  batch.add(
      {.name = "__spirv_RoundFToTF32INTEL",
       .result = kFloat,
       .parameters = {kFloat},
       .eachLane =
           [](const Operands& x) { return withPrecision(kFloat.fromBits((kFloat.bits(x.a) & ~0x1fffU) | 0x1000), 11); },
       .body = "r = __spirv_RoundFToTF32INTEL(as_float(as_uint(a) & ~0x1fff | 0x1000));"});
  batch.check();
}

}  // namespace
}  // namespace ocl2spv::test
