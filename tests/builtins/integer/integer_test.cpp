#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "batch.h"
#include "harness/runtime.h"

namespace ocl2spv::test {
namespace {

using X = const Operands&;
__extension__ using UnsignedWide = unsigned __int128;

Wide wide(Real value) { return static_cast<Wide>(value); }
Real saturate(Real value, Type type) { return std::clamp(value, type.lowest(), type.highest()); }

Wide highHalf(X x) {
  const UnsignedWide product = static_cast<UnsignedWide>(wide(x.a)) * static_cast<UnsignedWide>(wide(x.b));
  return static_cast<Wide>(product >> x.type.width);
}

Answer multiplyAddSaturated(X x) {
  if (std::fabs(x.a * x.b) > 0x1p100L) return saturate(x.a * x.b, x.type);
  return saturate(static_cast<Real>(wide(x.a) * wide(x.b) + wide(x.c)), x.type);
}

Answer multiplyAdd24(X x) {
  const Type factor{x.type.kind, 24};
  if (saturate(x.a, factor) != x.a || saturate(x.b, factor) != x.b) return {};
  return x.result.wrap(wide(x.a) * wide(x.b) + wide(x.c));
}

Answer rotateLeft(X x) {
  const Wide bits = x.type.bits(x.a);
  const unsigned count = x.type.bits(x.b) % x.type.width;
  return x.result.wrap(bits << count | bits >> (x.type.width - count));
}

struct Function {
  std::string name;
  unsigned arity;
  LaneReference reference;
  bool dependsOnSign = true;
};

void add(Batch& batch, const Function& function, const Types& scalars) {
  for (const Type type : batch.shapes(scalars)) {
    Case one{function.name, function.name.starts_with("abs") ? type.as(Kind::Unsigned) : type,
             Types(function.arity, type), function.reference};
    if (function.name == "upsample") {
      one.result.width *= 2;
      one.parameters[1].kind = Kind::Unsigned;
    }
    one.isWrongOnIntel = function.name == "mad_sat" && type.width >= 32;
    batch.add(one);
    if (type.width != scalars.front().width || type.lanes == 1) continue;
    const std::string sign = type.kind == Kind::Signed ? "s_" : "u_";
    one.name = "__spirv_ocl_" + (function.dependsOnSign ? sign : "") + one.name;
    batch.add(one);
  }
}

TEST(Integer, Functions) {
  const std::vector<Function> functions{
      {"abs", 1, [](X x) { return std::fabs(x.a); }},
      {"abs_diff", 2, [](X x) { return std::fabs(x.a - x.b); }},
      {"add_sat", 2, [](X x) { return saturate(x.a + x.b, x.type); }},
      {"sub_sat", 2, [](X x) { return saturate(x.a - x.b, x.type); }},
      {"hadd", 2, [](X x) { return x.result.wrap((wide(x.a) + wide(x.b)) >> 1); }},
      {"rhadd", 2, [](X x) { return x.result.wrap((wide(x.a) + wide(x.b) + 1) >> 1); }},
      {"mul_hi", 2, [](X x) { return x.result.wrap(highHalf(x)); }},
      {"mad_hi", 3, [](X x) { return x.result.wrap(highHalf(x) + wide(x.c)); }},
      {"mad_sat", 3, multiplyAddSaturated},
      {"max", 2, [](X x) { return std::max(x.a, x.b); }},
      {"min", 2, [](X x) { return std::min(x.a, x.b); }},
      {"clamp", 3, [](X x) { return x.b <= x.c ? std::clamp(x.a, x.b, x.c) : Answer(); }},
      {"clz", 1, [](X x) { return x.type.width - std::bit_width(x.type.bits(x.a)); }, false},
      {"ctz", 1, [](X x) { return std::min<unsigned>(std::countr_zero(x.type.bits(x.a)), x.type.width); }, false},
      {"popcount", 1, [](X x) { return std::popcount(x.type.bits(x.a)); }, false},
      {"rotate", 2, rotateLeft, false},
  };
  Batch batch;
  for (const Function& function : functions) {
    add(batch, function, kIntegers);
    if (function.name != "max" && function.name != "min" && function.name != "clamp") continue;
    for (const Type type : {kChar, kUShort, kUInt, kLong}) {
      Types parameters(function.arity, type);
      parameters[0] = type[3];
      batch.add({function.name, type[3], parameters, function.reference});
    }
  }
  add(batch, {"mul24", 2, multiplyAdd24}, {kInt, kUInt});
  add(batch, {"mad24", 3, multiplyAdd24}, {kInt, kUInt});
  add(batch, {"upsample", 2, [](X x) { return std::ldexp(x.a, static_cast<int>(x.type.width)) + x.b; }},
      {kChar, kUChar, kShort, kUShort, kInt, kUInt});
  batch.check();
}

// The instruction's name gives the sign, whatever the mangled types say.
TEST(Integer, SpirvNamesIgnoreMangledSigns) {
  Batch batch;
  batch.add({"__spirv_ocl_s_max", kUInt, {kUInt, kUInt}, [](X x) { return std::max(kInt.fit(x.a), kInt.fit(x.b)); }});
  batch.add({"__spirv_ocl_u_min", kChar[4], {kChar[4], kChar[4]}, [](X x) {
               return std::min(kUChar.fit(x.a), kUChar.fit(x.b));
             }});
  batch.check();
}

/// Any two words become an offset and a count that lie within the type.
struct Field {
  Field(Type type, Real first, Real second)
      : offset(kUInt.bits(first) % type.width), count(kUInt.bits(second) % (type.width - offset + 1)) {}

  static std::string source(Type type, const std::string& first, const std::string& second) {
    const std::string width = std::to_string(type.width);
    return first + " % " + width + ", " + second + " % (" + width + " - " + first + " % " + width + " + 1)";
  }

  [[nodiscard]] Wide mask() const { return ((Wide{1} << count) - 1) << offset; }

  unsigned offset;
  unsigned count;
};

Answer insertField(X x) {
  const Field field(x.type, x.c, x.d);
  return x.result.wrap((wide(x.a) & ~field.mask()) | (Wide{x.type.bits(x.b)} << field.offset & field.mask()));
}

Answer extractField(X x) {
  const Field field(x.type, x.b, x.c);
  const Wide bits = (wide(x.a) & field.mask()) >> field.offset;
  return field.count == 0 ? 0 : Type{x.result.kind, field.count}.wrap(bits);
}

Answer reverseBits(X x) {
  Wide reversed = 0;
  for (unsigned bit = 0; bit < x.type.width; ++bit) reversed = reversed << 1 | (x.type.bits(x.a) >> bit & 1);
  return x.result.wrap(reversed);
}

void addBitOperations(Batch& batch, Type type, const std::vector<std::string>& names) {
  batch.add({names[0],
             type,
             {type, type, kUInt, kUInt},
             insertField,
             {},
             0,
             0,
             "r = " + names[0] + "(a, b, " + Field::source(type, "c", "d") + ");"});
  for (const Kind kind : {Kind::Signed, Kind::Unsigned}) {
    const std::string& name = names[kind == Kind::Signed ? 1 : 2];
    batch.add({name,
               type.as(kind),
               {type, kUInt, kUInt},
               extractField,
               {},
               0,
               0,
               "r = " + name + "(a, " + Field::source(type, "b", "c") + ");"});
  }
  batch.add({names[3], type, {type}, reverseBits});
}

TEST(Integer, ExtendedBitOperations) {
  Batch batch;
  for (const Type type : batch.shapes(kIntegers)) {
    addBitOperations(batch, type,
                     {"bitfield_insert", "bitfield_extract_signed", "bitfield_extract_unsigned", "bit_reverse"});
  }
  for (const Type type : batch.shapes({kInt, kUShort})) {
    addBitOperations(
        batch, type,
        {"__spirv_BitFieldInsert", "__spirv_BitFieldSExtract", "__spirv_BitFieldUExtract", "__spirv_BitReverse"});
  }
  batch.check();
}

}  // namespace
}  // namespace ocl2spv::test
