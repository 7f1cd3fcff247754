// Scopes and orders change no value on a CPU, so these tests read them from the module.
#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "harness/module_view.h"

namespace ocl2spv::test {

// SPIR-V's numbers, written out so that the tests do not share them with the product.
inline constexpr std::uint32_t kCrossDevice = 0, kDevice = 1, kWorkgroup = 2, kSubgroup = 3, kInvocation = 4;
inline constexpr std::uint32_t kRelaxed = 0, kAcquire = 2, kRelease = 4, kAcqRel = 8, kSeqCst = 0x10;
inline constexpr std::uint32_t kLocal = 0x100, kGlobal = 0x200, kImage = 0x800;

/// An atomic, a barrier or a fence, with the values of its scope and semantics operands in their order.
struct Sync {
  spv::Op op;
  Words operands;

  friend bool operator==(const Sync&, const Sync&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Sync& sync);
};
using Syncs = std::vector<Sync>;

/// The statements as bitcode of a function with the pointers `g`, `l` and `any` to atomic_int, `gi` and `li` to int,
/// `gf` to atomic_float, and the number `n`.
std::string functionWith(const std::string& statements, const std::string& declarations = "");
/// The instructions as a function with the pointers %g, %l and %any.
std::string irFunctionWith(const std::string& instructions);

/// Throws unless every scope and every semantics is a constant.
Syncs syncsOf(const Words& module);
Syncs syncsOf(const std::string& ir, const Target& target = {});

}  // namespace ocl2spv::test
