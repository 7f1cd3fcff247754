#pragma once

#include "harness/compile.h"

namespace ocl2spv::test {

/// Defines SAME(a, b) for sources that compare handles, and CAN_COMPARE.
///
/// Clang 19 writes an icmp that LLVM forbids. In a build without NDEBUG, the linker gives LLVM's reader our copy of the
/// instruction's inline constructor, whose assertion fails before the input stage can repair it.
inline Clang comparingHandles(Clang clang) {
#ifdef NDEBUG
  const bool canCompare = true;
#else
  const bool canCompare = clang.version == 14;
#endif
  clang.flags += canCompare ? " -DCAN_COMPARE=1 -DSAME(a,b)=(a==b)" : " -DCAN_COMPARE=0 -DSAME(a,b)=0";
  return clang;
}

}  // namespace ocl2spv::test
