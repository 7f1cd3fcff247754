// The references follow the formulas in the two extensions' specifications.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "batch.h"

namespace ocl2spv::test {
namespace {

using X = const Operands&;
using Bits = std::uint64_t;

Bits bits(Real value) { return kULong.bits(value); }
std::int64_t part(Bits word, unsigned index, unsigned width = 8) {
  return static_cast<std::int64_t>(word >> (index * width) & ((Bits{1} << width) - 1));
}

Bits differences(Bits left, Bits right, unsigned width = 8, bool masked = false) {
  Bits sum = 0;
  for (unsigned index = 0; index < 32 / width; ++index) {
    if (!masked || part(right, index, width) != 0)
      sum += std::abs(part(left, index, width) - part(right, index, width));
  }
  return sum;
}

Answer quadDifferences(X x, bool masked) {
  Bits result = 0;
  for (unsigned index = 0; index < 4; ++index) {
    const Bits sum = differences(bits(x.a) >> (8 * index), bits(x.b), 8, masked) + part(bits(x.c), index, 16);
    result |= (sum & 0xffff) << (16 * index);
  }
  return result;
}

Answer average(X x) {
  Bits result = 0;
  for (unsigned index = 0; index < 4; ++index) {
    result += (part(bits(x.a), index) + part(bits(x.b), index) + (part(bits(x.c), index) & 1)) / 2 << (8 * index);
  }
  return result;
}

Answer field(X x) {
  const unsigned offset = bits(x.b) & 31;
  const unsigned width = bits(x.c) & 31;
  if (width == 0) return 0;
  const Wide shifted = static_cast<Wide>(x.a) >> offset;
  return offset + width < 32 ? Type{x.type.kind, width}.wrap(shifted) : x.type.wrap(shifted);
}

LaneReference ranked(unsigned place) {
  return [place](X x) -> Answer {
    std::array values{x.a, x.b, x.c};
    if (std::ranges::any_of(values, [](Real value) { return std::isnan(value); })) return {};
    std::ranges::sort(values);
    return values[place] == 0 && x.type.isFloat() ? Answer() : values[place];
  };
}

Answer pack(const std::vector<Lanes>& arguments, unsigned /*lane*/) {
  Bits word = 0;
  for (unsigned index = 0; index < 4; ++index) {
    const Real value = std::fabs(arguments[0][index]);
    if (!(value < 0x1p31L)) return {};
    word |= (bits(value) & 0xff) << (8 * index);
  }
  return word;
}

Answer fourWordDifferences(const std::vector<Lanes>& arguments, unsigned /*lane*/) {
  Bits sum = bits(arguments[2][0]);
  for (unsigned index = 0; index < 4; ++index) sum += differences(bits(arguments[0][index]), bits(arguments[1][index]));
  return sum;
}

TEST(AmdMedia, Operations) {
  const std::vector<std::pair<std::string, LaneReference>> onThreeWords{
      {"amd_bitalign", [](X x) { return (bits(x.a) << 32 | bits(x.b)) >> (bits(x.c) & 31); }},
      {"amd_bytealign", [](X x) { return (bits(x.a) << 32 | bits(x.b)) >> ((bits(x.c) & 3) * 8); }},
      {"amd_lerp", average},
      {"amd_sad", [](X x) { return x.c + differences(bits(x.a), bits(x.b)); }},
      {"amd_sadhi", [](X x) { return x.c + (differences(bits(x.a), bits(x.b)) << 16); }},
      {"amd_msad", [](X x) { return x.c + differences(bits(x.a), bits(x.b), 8, true); }},
      {"amd_sadw", [](X x) { return x.c + differences(bits(x.a), bits(x.b), 16); }},
      {"amd_sadd", [](X x) { return x.c + std::fabs(x.a - x.b); }},
  };
  Batch batch;
  for (const unsigned lanes : {1, 3, 8}) {
    const Type words = kUInt[lanes];
    for (const auto& [name, reference] : onThreeWords) batch.add({name, words, {words, words, words}, reference});
    for (unsigned byte = 0; byte < 4; ++byte) {
      batch.add(
          {"amd_unpack" + std::to_string(byte), kFloat[lanes], {words}, [byte](X x) { return part(bits(x.a), byte); }});
    }
    batch.add({"amd_bfm", words, {words, words}, [](X x) {
                 return ((Bits{1} << (bits(x.a) & 31)) - 1) << (bits(x.b) & 31);
               }});
    for (const Type type : {kInt[lanes], words}) batch.add({"amd_bfe", type, {type, words, words}, field});
    const Type longs = kULong[lanes];
    batch.add({"amd_qsad", longs, {longs, words, longs}, [](X x) { return quadDifferences(x, false); }});
    batch.add({"amd_mqsad", longs, {longs, words, longs}, [](X x) { return quadDifferences(x, true); }});
    for (const Type type : {kInt[lanes], words, kFloat[lanes]}) {
      batch.add({"amd_min3", type, Types(3, type), ranked(0)});
      batch.add({"amd_median3", type, Types(3, type), ranked(1)});
      batch.add({"amd_max3", type, Types(3, type), ranked(2)});
    }
  }
  batch.add({.name = "amd_pack",
             .result = kUInt,
             .parameters = {kFloat[4]},
             .whole = pack,
             .body = "r = amd_pack(fabs(a));"});
  batch.add({"amd_sad4", kUInt, {kUInt[4], kUInt[4], kUInt}, {}, fourWordDifferences});
  batch.check();
}

}  // namespace
}  // namespace ocl2spv::test
