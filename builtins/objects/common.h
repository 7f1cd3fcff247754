// Patterns and helpers that several families of this folder share.
#pragma once

#include <cstddef>

#include "builtins/row.h"

namespace ocl2spv::builtins::objects {

/// An int, a uint or an enum.
inline constexpr Pattern kWord = number(kEnum);
inline constexpr Pattern kSizeT = number(kSize);
inline constexpr Pattern kGenericPointer = kAnything.pointer(kGeneric);
inline constexpr Pattern kImage = object(spv::Op::OpTypeImage);
inline constexpr Pattern kQueue = object(spv::Op::OpTypeQueue);
inline constexpr Pattern kDeviceEvent = object(spv::Op::OpTypeDeviceEvent);

/// A condition: the image or pipe in this place lacks the access qualifier that would forbid the operation.
template <std::size_t index, spv::AccessQualifier forbidden>
bool isNot(const Declaration& declaration) {
  return declaration.parameters[index].image().access != forbidden;
}
template <std::size_t index>
inline constexpr auto kIsReadable = isNot<index, spv::AccessQualifier::WriteOnly>;
template <std::size_t index>
inline constexpr auto kIsWritable = isNot<index, spv::AccessQualifier::ReadOnly>;

spirv::Value scopeConstant(spirv::Module& module, spv::Scope scope);

/// An argument, as a pointer to bytes if it is a pointer.
spirv::Value untypedArgument(Call& call, std::size_t index);

/// Writes an instruction that has the call's result, or none.
spirv::Value emitForCall(Call& call, spv::Op opcode, spirv::Operands operands);

/// The generator for an instruction whose operands are the arguments, and which takes pointers to bytes.
spirv::Value untypedInstruction(Call& call, spv::Op opcode);

/// The generator for an instruction whose operands are a scope and then the arguments.
spirv::Value scopedInstruction(Call& call, spv::Op opcode, spv::Scope scope);

/// The same for a __spirv_ call, whose first argument is the scope. Refuses one that is not from `widest` to Subgroup.
spirv::Value spelledScopedInstruction(Call& call, spv::Op opcode, spv::Scope widest);

/// Loads a value that is aligned like a size_t.
spirv::Value loadSizes(spirv::Module& module, spirv::Value pointer);

}  // namespace ocl2spv::builtins::objects
