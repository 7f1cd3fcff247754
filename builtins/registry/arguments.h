// What most generators need to know about their arguments. Indexes count a call's IR arguments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "builtins/registry/writes.h"

namespace ocl2spv::builtins {

/// The mangled type of an argument. Throws Refusal if the symbol is not mangled.
const mangle::Type& mangledType(const Call& call, std::size_t index);

/// Whether an integer argument, or the integer that it points to, is signed. Only the mangled name knows.
bool isSigned(const Call& call, std::size_t index);

/// The type of a mangled number or bool, without its pointers.
spirv::Type numberType(spirv::Module& module, const mangle::Type& type);

/// The same for a builtin that only moves the number, and so may take the bits of a half.
spirv::Type movedType(spirv::Module& module, mangle::Type type);

/// An argument, with this pointee if it is a pointer.
spirv::Value argumentAs(Call& call, std::size_t index, Pointee pointee);

/// An argument as the source wrote it: one that the IR passes through a pointer (byval) is loaded.
spirv::Value passedValue(Call& call, std::size_t index);

/// An argument that SPIR-V needs at translation time. Throws Refusal, naming its `role`, if it is no constant.
std::uint64_t requireConstant(const Call& call, std::size_t index, std::string_view role);

/// The arguments from `first` on, as they are.
std::vector<spirv::Operand> arguments(Call& call, std::size_t first = 0);

/// Appends the mask of memory operands that is the argument at `first`, if there is one, and the alignment after it.
void addMemoryOperands(const Call& call, std::size_t first, std::vector<spirv::Operand>& operands);

/// The arguments, each as an id or a literal, whichever the instruction takes in its place.
std::vector<spirv::Operand> operandsByGrammar(Call& call, spv::Op opcode, Pointee pointee);

/// Writes an instruction that has the call's result, or none.
spirv::Value emitForCall(Call& call, spv::Op opcode, spirv::Operands operands);

}  // namespace ocl2spv::builtins
