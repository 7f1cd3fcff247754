// The common and the geometric functions.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <string>
#include <vector>

#include "batch.h"

namespace ocl2spv::test {
namespace {

using X = const Operands&;
using Arguments = const std::vector<Lanes>&;
constexpr Real kDegree = std::numbers::pi_v<Real> / 180;
constexpr Real kLimit = 32;

/// Formulas may overflow or cancel on the way, so they are held to an absolute error on modest values.
bool isModest(Real value) { return value == 0 || (std::fabs(value) <= kLimit && std::fabs(value) > 0.01L); }
Answer ifModest(X x, Real value) { return isModest(x.a) && isModest(x.b) && isModest(x.c) ? value : Answer(); }
Answer ifFinite(X x, Real value) {
  return std::isfinite(x.a) && std::isfinite(x.b) && std::isfinite(x.c) ? value : Answer();
}

Answer smoothStep(X x) {
  const Real t = std::clamp((x.c - x.a) / (x.b - x.a), 0.0L, 1.0L);
  return x.a + 0.1L < x.b ? ifModest(x, t * t * (3 - 2 * t)) : Answer();
}

struct Function {
  std::string name;
  std::string instruction;
  std::string shape;  ///< A letter for each parameter: 's' where an overload has a scalar beside vectors.
  LaneReference reference;
  Real ulps = 0.001;
  Real scale = 0;
};

TEST(Common, Functions) {
  const std::vector<Function> functions{
      {"clamp", "fclamp", "vss", [](X x) { return x.b <= x.c ? std::fmin(std::fmax(x.a, x.b), x.c) : Answer(); }},
      {"max", "fmax_common", "vs", [](X x) { return ifFinite(x, std::max(x.a, x.b)); }},
      {"min", "fmin_common", "vs", [](X x) { return ifFinite(x, std::min(x.a, x.b)); }},
      {"degrees", "degrees", "v", [](X x) { return ifModest(x, x.a / kDegree); }, 2},
      {"radians", "radians", "v", [](X x) { return ifModest(x, x.a * kDegree); }, 2},
      {"sign", "sign", "v", [](X x) { return x.a > 0   ? 1
                                             : x.a < 0 ? -1
                                                       : 0; }},
      {"mix", "mix", "vvs", [](X x) { return std::fabs(x.c) <= 1 ? ifModest(x, x.a + (x.b - x.a) * x.c) : Answer(); },
       4, kLimit},
      {"step", "step", "sv", [](X x) { return ifFinite(x, x.b < x.a ? 0 : 1); }},
      {"smoothstep", "smoothstep", "ssv", smoothStep, 16, 1},
  };
  Batch batch;
  for (const Function& function : functions) {
    for (const Type type : batch.shapes(kFloats)) {
      Case one{function.name, type,          Types(function.shape.size(), type), function.reference, {},
               function.ulps, function.scale};
      batch.add(one);
      if (type.lanes == 1) continue;
      for (std::size_t index = 0; index < function.shape.size(); ++index) {
        if (function.shape[index] == 's') one.parameters[index].lanes = 1;
      }
      if (function.shape != "v") batch.add(one);
      one.name = "__spirv_ocl_" + function.instruction;
      if (type.width == 32) batch.add(one);
    }
  }
  batch.check();
}

Real dot(const Lanes& left, const Lanes& right) {
  Real sum = 0;
  for (std::size_t index = 0; index < left.size(); ++index) sum += left[index] * right[index];
  return sum;
}

Real length(const Lanes& point) { return std::sqrt(dot(point, point)); }

Answer distance(Arguments x, unsigned /*lane*/) {
  return std::sqrt(dot(x[0], x[0]) - 2 * dot(x[0], x[1]) + dot(x[1], x[1]));
}
Answer normalize(Arguments x, unsigned lane) { return length(x[0]) == 0 ? Answer() : x[0][lane] / length(x[0]); }

Answer cross(Arguments x, unsigned lane) {
  const unsigned next = (lane + 1) % 3;
  const unsigned last = (lane + 2) % 3;
  return lane == 3 ? 0 : x[0][next] * x[1][last] - x[0][last] * x[1][next];
}

Reference onModestPoints(const Reference& reference) {
  return [reference](Arguments x, unsigned lane) {
    const bool allModest =
        std::ranges::all_of(x, [](const Lanes& point) { return std::ranges::all_of(point, isModest); });
    return allModest ? reference(x, lane) : Answer();
  };
}

TEST(Geometric, Functions) {
  Batch batch;
  const auto add = [&](Case one, const std::string& spirvName) {
    one.whole = onModestPoints(one.whole);
    one.isWrongOnIntel = one.result.width == 16 && one.name != "dot" && one.name != "cross";
    batch.add(one);
    one.name = spirvName.empty() ? "__spirv_ocl_" + one.name : spirvName;
    if (one.result.width == 32) batch.add(one);
  };
  for (const Type scalar : kFloats) {
    for (const unsigned lanes : {1, 2, 3, 4}) {
      const Type type = scalar[lanes];
      add({"dot", scalar, {type, type}, {}, [](Arguments x, unsigned) { return dot(x[0], x[1]); }, 4, kLimit * kLimit},
          "__spirv_Dot");
      if (lanes >= 3) add({"cross", type, {type, type}, {}, cross, 4, kLimit * kLimit}, "");
      for (const std::string prefix : {"", "fast_"}) {
        if (!prefix.empty() && scalar.width != 32) continue;
        const Real ulps = prefix.empty() ? 8 : 8200;
        add({prefix + "length", scalar, {type}, {}, [](Arguments x, unsigned) { return length(x[0]); }, ulps}, "");
        add({prefix + "distance", scalar, {type, type}, {}, distance, ulps, kLimit}, "");
        add({prefix + "normalize", type, {type}, {}, normalize, ulps, 1}, "");
      }
    }
  }
  batch.check();
}

}  // namespace
}  // namespace ocl2spv::test
