// Checks of one atomic operation on each pair of edge values.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "batch.h"

namespace ocl2spv::test {

struct AtomicCase {
  Number type;
  std::string space;  ///< "global", "local" or "generic".
  /// An expression over `p`, which points to the object, and the operand `b`; `a` is the object's old value.
  std::string call;
  std::function<Bits(Bits a, Bits b)> stored;
  /// Empty for a call that returns nothing.
  std::function<Bits(Bits a, Bits b)> returned = [](Bits a, Bits) { return a; };
  std::string pointee = type.name;
  std::vector<Bits> values = type.edges();
};

/// Also checks that the other bytes of the work-item's cell stay as they were. Does nothing if the device lacks
/// atomics of that width.
void addCase(Batch& batch, const AtomicCase& test);

bool deviceHasAtomic(const Number& type);

/// The three spaces in turn, or two on a device without generic pointers.
std::string spaceAt(std::size_t turn);

}  // namespace ocl2spv::test
