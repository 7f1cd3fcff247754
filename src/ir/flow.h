// Where a value comes from and where it goes. Every analysis takes its steps from here, and adds only what they mean
// to it.
#pragma once

#include <llvm/ADT/SetVector.h>

#include <cstdint>

#include "ir/names.h"

namespace ocl2spv::ir {

/// How a value is handed on.
enum Way : std::uint8_t {
  kCopies = 1 << 0,         ///< freeze, and a bitcast that changes nothing.
  kOffsets = 1 << 1,        ///< getelementptr.
  kChoices = 1 << 2,        ///< phi and select.
  kToGeneric = 1 << 3,      ///< addrspacecast.
  kToSpecific = 1 << 4,     ///< Any other addrspacecast.
  kParameters = 1 << 5,     ///< From an argument into a function with a body.
  kResults = 1 << 6,        ///< From a return to the calls.
  kPlainVariables = 1 << 7  ///< From a store to the loads; see isPlainVariable.
};
using Ways = unsigned;
inline constexpr Ways kCasts = kCopies | kToGeneric | kToSpecific;
inline constexpr Ways kWithinSpace = kCopies | kOffsets | kChoices;
inline constexpr Ways kWithinFunction = kWithinSpace | kCasts;
inline constexpr Ways kCalls = kParameters | kResults;

using Uses = llvm::SmallVector<Use*>;

/// The operands that an instruction or a constant expression hands on. None if it computes something new.
llvm::User::op_range sourcesOf(const Value* value, Ways ways);
inline bool isDerived(const Value* value, Ways ways) { return !sourcesOf(value, ways).empty(); }
/// What a pointer is made of by casts and offsets. The steps are limited: a chain may be long, or in dead code endless.
Value* baseOf(const Value* pointer, unsigned mostSteps = 64);
/// The arguments of the direct calls.
Uses argumentsFor(const Argument& parameter);

/// Whether the use is the address of a load or a store.
bool isLoadOrStore(const Use& use);
/// The same, or of an atomic instruction, a copy or a fill.
bool isAccess(const Use& use);
/// Whether the variable is only loaded and stored as a whole, as in unoptimised code.
bool isPlainVariable(const AllocaInst& variable);
inline bool isPointerSlot(const AllocaInst& variable) {
  return variable.getAllocatedType()->isPointerTy() && isPlainVariable(variable);
}

/// All that some values turn into. Each value, variable and function is visited once.
struct Trail {
  llvm::SetVector<Value*> values;
  Uses ends;                               ///< The uses that hand nothing on, apart from marks of a lifetime.
  llvm::SetVector<AllocaInst*> variables;  ///< That hold one of the values.
  llvm::SetVector<Function*> returning;
  bool isCutShort = false;

  /// The uses by which something gets into the values, the variables and the results. It need not be on the trail.
  [[nodiscard]] Uses inlets() const;
};
/// The starts are among the values. At `mostValues` the trail is cut short.
Trail followOnward(llvm::ArrayRef<Value*> starts, Ways ways, std::size_t mostValues = SIZE_MAX);
/// From only some uses of the starts, which are then not among the values.
Trail followUses(llvm::ArrayRef<Use*> starts, Ways ways);

/// The value and all that it is derived from within its function, nearest first.
llvm::SetVector<Value*> followBack(Value& value, Ways ways, llvm::function_ref<bool(Value*)> stopsAt);

}  // namespace ocl2spv::ir
