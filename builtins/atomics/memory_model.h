// The Scope and Memory Semantics operands of atomics, fences and barriers, fitted to what the target has.
#pragma once

#include <cstddef>
#include <cstdint>

#include "builtins/registry/call.h"
#include "spirv/module.h"

namespace ocl2spv::builtins {

/// One order bit, or MaskNone for relaxed.
using Order = spv::MemorySemanticsMask;

/// Relaxed is any atomic without an order, and serves only to fit its scope.
enum class Access : std::uint8_t { Load, Store, Update, Fence, Relaxed };

/// What to do when the target lacks a scope or an order. OpenCL 1.2 has one of each, so there every fit is AtLeast.
enum class Fit : std::uint8_t {
  Exact,    ///< The program named it: throw MissingFeature.
  AtLeast,  ///< Take the next stronger one, and throw only if there is none.
};

spv::Scope fitScope(const target::Rules& rules, Access access, spv::Scope scope, Fit fit);
/// Also drops the half of an order that the access cannot have: a load releases nothing, a store acquires nothing.
Order fitOrder(const target::Rules& rules, Access access, Order order, Fit fit);
/// SPIR-V does not let a compare-exchange fail with a stronger order than it succeeds with.
Order coverFailure(Order success, Order failure);

/// Bits of a 32-bit operand.
struct OperandBits {
  std::uint32_t known = 0;

  OperandBits() = default;
  // NOLINTBEGIN(*-explicit-constructor): each of these is such bits.
  OperandBits(std::uint32_t bits) : known(bits) {}
  OperandBits(Order order) : known(static_cast<std::uint32_t>(order)) {}
  OperandBits(spv::Scope scope) : known(static_cast<std::uint32_t>(scope)) {}
  // NOLINTEND(*-explicit-constructor)

  [[nodiscard]] OperandBits with(OperandBits other) const { return known | other.known; }
};

/// An order covers only the memories that the semantics name, so this adds those that the pointer may point into.
OperandBits semanticsFor(spirv::Value pointer, OperandBits order);

// The operands as the module's memory model has them.
spirv::Value scopeOperand(spirv::Module& module, OperandBits scope);
spirv::Value semanticsOperand(spirv::Module& module, OperandBits semantics, Access access = Access::Update);
/// OpMemoryBarrier, unless it orders nothing and the memory model forbids that.
void writeFence(spirv::Module& module, spirv::Value scope, OperandBits semantics);

// An argument that is known only at run time gives a constant that is at least as strong.

// Arguments in OpenCL C's numbering: memory_scope, memory_order and cl_mem_fence_flags.
OperandBits scopeArgument(Call& call, std::size_t index, Access access);
OperandBits orderArgument(Call& call, std::size_t index, Access access);
OperandBits fenceFlagsArgument(Call& call, std::size_t index);

// Arguments in SPIR-V's numbering, as the __spirv_ spelling passes them.
OperandBits spirvScopeArgument(Call& call, std::size_t index, Access access);
OperandBits spirvSemanticsArgument(Call& call, std::size_t index, Access access);
OperandBits barrierSemanticsArgument(Call& call, std::size_t index);
/// The order among the bits of a Memory Semantics operand.
Order orderIn(std::uint32_t semantics);

}  // namespace ocl2spv::builtins
