#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "batch.h"

namespace ocl2spv::test {
namespace {

using X = const Operands&;
using Arguments = const std::vector<Lanes>&;
using Predicate = std::function<bool(X)>;

LaneReference truth(const Predicate& holds) {
  return [holds](X x) { return !holds(x) ? 0 : x.result.lanes == 1 ? 1 : -1; };
}

/// The __spirv_ form returns bool, or chars for a vector.
void addSpirv(Batch& batch, const std::string& instruction, const Types& parameters, const Predicate& holds) {
  const Type type = parameters.front();
  Case one{"__spirv_" + instruction, kChar[type.lanes], parameters, truth(holds)};
  if (type.lanes == 1)
    one.declaration = "bool " + one.name + "(" + type.name() + (parameters.size() == 2 ? ", " + type.name() : "") + ")";
  batch.add(one);
}

struct Relation {
  std::string name;
  std::string instruction;
  unsigned arity;
  Predicate holds;
};

TEST(Relational, Functions) {
  const std::vector<Relation> relations{
      {"isequal", "FOrdEqual", 2, [](X x) { return x.a == x.b; }},
      {"isnotequal", "FUnordNotEqual", 2, [](X x) { return x.a != x.b; }},
      {"isgreater", "FOrdGreaterThan", 2, [](X x) { return x.a > x.b; }},
      {"isgreaterequal", "FOrdGreaterThanEqual", 2, [](X x) { return x.a >= x.b; }},
      {"isless", "FOrdLessThan", 2, [](X x) { return x.a < x.b; }},
      {"islessequal", "FOrdLessThanEqual", 2, [](X x) { return x.a <= x.b; }},
      {"islessgreater", "LessOrGreater", 2, [](X x) { return std::islessgreater(x.a, x.b); }},
      {"isordered", "Ordered", 2, [](X x) { return !std::isunordered(x.a, x.b); }},
      {"isunordered", "Unordered", 2, [](X x) { return std::isunordered(x.a, x.b); }},
      {"isfinite", "IsFinite", 1, [](X x) { return std::isfinite(x.a); }},
      {"isinf", "IsInf", 1, [](X x) { return std::isinf(x.a); }},
      {"isnan", "IsNan", 1, [](X x) { return std::isnan(x.a); }},
      {"isnormal", "IsNormal", 1,
       [](X x) { return std::isfinite(x.a) && std::fabs(x.a) >= x.type.ulp(0) / x.type.ulp(1); }},
      {"signbit", "SignBitSet", 1, [](X x) { return std::signbit(x.a); }},
  };
  Batch batch;
  for (const Relation& relation : relations) {
    for (const Type type : batch.shapes(kFloats)) {
      const Types parameters(relation.arity, type);
      batch.add({relation.name, type.lanes == 1 ? kInt : type.as(Kind::Signed), parameters, truth(relation.holds)});
      if (type.width == 32) addSpirv(batch, relation.instruction, parameters, relation.holds);
    }
  }
  batch.check();
}

TEST(Relational, SpirvComparisons) {
  const std::vector<std::pair<std::string, std::function<bool(Real, Real)>>> comparisons{
      {"Equal", std::equal_to()},
      {"NotEqual", std::not_equal_to()},
      {"LessThan", std::less()},
      {"GreaterThan", std::greater()},
      {"LessThanEqual", std::less_equal()},
      {"GreaterThanEqual", std::greater_equal()}};
  Batch batch;
  for (const auto& [name, compare] : comparisons) {
    const Predicate holds = [compare = compare](X x) { return compare(x.a, x.b); };
    const bool needsSign = name != "Equal" && name != "NotEqual";
    for (const unsigned lanes : {1, 8}) {
      addSpirv(batch, "FOrd" + name, Types(2, kDouble[lanes]),
               [holds](X x) { return !std::isunordered(x.a, x.b) && holds(x); });
      addSpirv(batch, "FUnord" + name, Types(2, kDouble[lanes]),
               [holds](X x) { return std::isunordered(x.a, x.b) || holds(x); });
      addSpirv(batch, (needsSign ? "S" : "I") + name, Types(2, kShort[lanes]), holds);
      addSpirv(batch, (needsSign ? "U" : "I") + name, Types(2, kULong[lanes]), holds);
    }
  }
  batch.check();
}

TEST(Relational, AnyAndAllTestTopBits) {
  const auto isNegative = [](Real value) { return value < 0; };
  const auto isSet = [](Real value) { return value != 0; };
  Batch batch;
  for (const Type type : batch.shapes({kChar, kShort, kInt, kLong})) {
    batch.add({"any", kInt, {type}, {}, [=](Arguments x, unsigned) { return std::ranges::any_of(x[0], isNegative); }});
    batch.add({"all", kInt, {type}, {}, [=](Arguments x, unsigned) { return std::ranges::all_of(x[0], isNegative); }});
  }
  batch.add(
      {"__spirv_Any", kInt, {kChar[2]}, {}, [=](Arguments x, unsigned) { return std::ranges::any_of(x[0], isSet); }});
  batch.add(
      {"__spirv_All", kInt, {kChar[8]}, {}, [=](Arguments x, unsigned) { return std::ranges::all_of(x[0], isSet); }});
  batch.check();
}

Answer selectLane(X x) {
  const Real mask = x.type.as(Kind::Signed).fit(x.c);
  return (x.type.lanes == 1 ? mask != 0 : mask < 0) ? x.b : x.a;
}

Answer selectBits(X x) {
  if (std::isnan(x.a) || std::isnan(x.b) || std::isnan(x.c)) return {};
  const std::uint64_t mask = x.type.bits(x.c);
  return x.type.fromBits((x.type.bits(x.a) & ~mask) | (x.type.bits(x.b) & mask));
}

Answer shuffle(Arguments x, unsigned lane) {
  Lanes source = x[0];
  if (x.size() == 3) source.insert(source.end(), x[1].begin(), x[1].end());
  return source[kULong.bits(x.back()[lane]) % source.size()];
}

TEST(Selection, Functions) {
  Batch batch;
  for (const std::string prefix : {"", "__spirv_ocl_"}) {
    const Types scalars = prefix.empty() ? kNumbers : Types{kFloat};
    for (const Type type : batch.shapes(scalars)) {
      batch.add({prefix + "bitselect", type, Types(3, type), selectBits});
      for (const Kind mask : {Kind::Signed, Kind::Unsigned})
        batch.add({prefix + "select", type, {type, type, type.as(mask)}, selectLane});
    }
    unsigned turn = 0;
    for (const Type scalar : scalars) {
      if (scalar.name() == "half") continue;  // Neither runtime's library has these overloads.
      const Type source = scalar[2U << turn % 4];
      const Type result = scalar[2U << ++turn % 3];
      batch.add({.name = prefix + "shuffle",
                 .result = result,
                 .parameters = {source, result.as(Kind::Unsigned)},
                 .whole = shuffle,
                 .isWrongOnIntel = source.name() == "double4"});
      batch.add({prefix + "shuffle2", result, {source, source, result.as(Kind::Unsigned)}, {}, shuffle});
    }
  }
  const LaneReference choose = [](X x) { return x.a != 0 ? x.b : x.c; };
  batch.add({"__spirv_Select", kFloat[4], {kChar[4], kFloat[4], kFloat[4]}, choose});
  batch.add({.name = "__spirv_Select",
             .result = kLong[3],
             .parameters = {kChar, kLong[3], kLong[3]},
             .eachLane = choose,
             .declaration = "long3 __spirv_Select(bool, long3, long3)"});
  batch.add({.name = "__spirv_Select",
             .result = kInt,
             .parameters = {kChar, kInt, kInt},
             .eachLane = choose,
             .body = "r = *__spirv_Select((bool)a, &b, &c);",
             .declaration = "private int* __spirv_Select(bool, private int*, private int*)"});
  batch.check();
}

}  // namespace
}  // namespace ocl2spv::test
