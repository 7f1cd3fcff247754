#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "batch.h"

namespace ocl2spv::test {
namespace {

struct Mode {
  std::string suffix;
  bool saturates = false;
  std::optional<Rounding> rounding;
};

std::vector<Mode> modesFor(Type result) {
  std::vector<Mode> modes;
  for (const bool saturates : {false, true}) {
    if (saturates && result.isFloat()) break;
    const std::string suffix = saturates ? "_sat" : "";
    modes.push_back({suffix, saturates});
    for (const RoundingSuffix& one : kRoundings) modes.push_back({suffix + one.text, saturates, one.rounding});
  }
  return modes;
}

LaneReference converted(const Mode& mode) {
  return [mode](const Operands& x) -> Answer {
    if (x.result.isFloat()) return x.result.fit(x.a, mode.rounding.value_or(Rounding::Even));
    const Real whole = roundToInteger(x.a, mode.rounding.value_or(Rounding::Zero));
    const Real nearest = std::isnan(whole) ? 0 : std::clamp(whole, x.result.lowest(), x.result.highest());
    if (mode.saturates) return nearest;
    return x.type.isFloat() && nearest != whole ? Answer() : whole;
  };
}

void add(Batch& batch, Type source, Type result, const Mode& mode) {
  Case one{"convert_" + result.name() + mode.suffix, result, {source}, converted(mode)};
  // There a NaN becomes UINT_MAX.
  one.isWrongOnIntel =
      source.isFloat() && source.width < 64 && (one.name == "convert_uint_sat" || one.name == "convert_uint_sat_rtz");
  batch.add(one);
}

TEST(Conversion, EveryPairOfScalars) {
  Batch batch;
  std::size_t turn = 0;
  for (const Type result : kNumbers) {
    for (const Type source : kNumbers) {
      const std::vector<Mode> modes = modesFor(result);
      for (std::size_t index = 0; index < modes.size(); ++index) {
        // Between integers a rounding suffix changes nothing, so one of the four is enough for each pair.
        const bool isIdle = !source.isFloat() && !result.isFloat() && modes[index].rounding;
        if (!isIdle || index == turn % modes.size()) add(batch, source, result, modes[index]);
      }
      ++turn;
    }
  }
  batch.check();
}

TEST(Conversion, EveryVectorName) {
  // These sources make each rounding mode show in the values.
  const Types toIntegers{kFloat, kDouble};
  const Types toFloats{kLong, kULong};
  Batch batch;
  std::size_t turn = 0;
  for (const Type result : kNumbers) {
    for (const unsigned lanes : kVectorSizes) {
      for (const Mode& mode : modesFor(result)) {
        const Types& sources = result.isFloat() ? toFloats : mode.rounding ? toIntegers : kIntegers;
        add(batch, sources[turn++ % sources.size()][lanes], result[lanes], mode);
      }
    }
  }
  batch.check();
}

struct Instruction {
  std::string name;
  Type source;
  Type result;
  bool alwaysSaturates = false;
};

TEST(Conversion, SpirvInstructions) {
  const std::vector<Instruction> instructions{
      {"ConvertFToU", kFloat, kUChar},      {"ConvertFToS", kDouble, kShort},
      {"ConvertUToF", kULong, kFloat},      {"ConvertSToF", kInt, kFloat},
      {"UConvert", kUInt, kUChar},          {"UConvert", kUChar, kULong},
      {"SConvert", kLong, kShort},          {"SConvert", kChar, kInt},
      {"FConvert", kDouble, kFloat},        {"SatConvertSToU", kInt, kUShort, true},
      {"SatConvertUToS", kUInt, kInt, true}};
  Batch batch;
  unsigned turn = 0;
  for (const Instruction& one : instructions) {
    for (Mode mode : modesFor(one.result)) {
      if (mode.rounding && !one.source.isFloat() && !one.result.isFloat()) continue;
      mode.saturates = mode.saturates || one.alwaysSaturates;
      const Type result = one.result[turn++ % 2 == 0 ? 1 : 4];
      batch.add({"__spirv_" + one.name + "_R" + result.name() + mode.suffix,
                 result,
                 {one.source[result.lanes]},
                 converted(mode)});
    }
  }
  batch.add({"__spirv_Bitcast_Rushort2", kUShort[2], {kUInt}, {}, [](const std::vector<Lanes>& x, unsigned lane) {
               return kUInt.bits(x[0][0]) >> (16 * lane);
             }});
  batch.check();
}

}  // namespace
}  // namespace ocl2spv::test
