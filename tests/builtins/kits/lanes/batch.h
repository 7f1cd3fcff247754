// Runs many calls of builtins in one program, over several work-groups, and holds each result to a host reference.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "numbers.h"

namespace ocl2spv::test {

using Lanes = std::vector<Real>;
/// Nothing where the specification leaves the result open.
using Answer = std::optional<Real>;

/// The same lane of each argument; a scalar argument is in every lane.
struct Operands {
  Real a = 0, b = 0, c = 0, d = 0;
  Type type;  ///< Of the first argument.
  Type result;
};

using LaneReference = std::function<Answer(const Operands&)>;
/// Gives one lane of the result from the whole arguments.
using Reference = std::function<Answer(const std::vector<Lanes>& arguments, unsigned lane)>;

struct Case {
  std::string name;
  Type result;
  Types parameters;
  /// One of these two. Its answer is fitted to the result's type.
  LaneReference eachLane;
  Reference whole;
  /// With no tolerance, the sign of a zero counts too.
  Real ulps = 0;
  /// If set, the tolerance is in units of this value's last place, where that is the larger one.
  Real scale = 0;
  /// Statements that set `r` from the arguments `a`, `b`, `c` and `d`. By default, a call with all of them.
  std::string body;
  /// "RESULT NAME(PARAMETERS)". A __spirv_ name gets one from the types by default.
  std::string declaration;
  // The runtime gets this wrong from source too. There the case is left out, and its test ends as skipped.
  bool isWrongOnIntel = false;
  bool isWrongOnPocl = false;
};

class Batch {
 public:
  void add(Case one) { cases_.push_back(std::move(one)); }
  /// Leaves out the cases with half where the device lacks it.
  void check(const std::string& clangFlags = "") const;

  /// A scalar and a vector of each type. The vector sizes take turns from one call to the next.
  Types shapes(const Types& scalars, const std::vector<unsigned>& sizes = kVectorSizes);

 private:
  std::vector<Case> cases_;
  unsigned turn_ = 0;
};

/// NaN equals NaN.
bool isSame(Real left, Real right);

}  // namespace ocl2spv::test
