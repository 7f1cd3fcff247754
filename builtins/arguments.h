// What most generators need to know about their arguments. Indexes count a call's IR arguments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "builtins/call.h"

namespace ocl2spv::builtins {

/// The mangled type of an argument. Throws Refusal if the symbol is not mangled.
const mangle::Type& mangledType(const Call& call, std::size_t index);

/// Whether an integer argument, or the integer that it points to, is signed. Only the mangled name knows.
bool isSigned(const Call& call, std::size_t index);

/// The type of a mangled number or bool, without its pointers.
spirv::Type numberType(spirv::Module& module, const mangle::Type& type);

/// An argument that points to numbers, with the pointee that its mangled type names.
spirv::Value typedPointer(Call& call, std::size_t index);

/// An argument as the source wrote it: one that the IR passes through a pointer (byval) is loaded.
spirv::Value passedValue(Call& call, std::size_t index);

/// An argument that SPIR-V needs at translation time. Throws Refusal, naming its `role`, if it is no constant.
std::uint64_t requireConstant(const Call& call, std::size_t index, std::string_view role);

/// The arguments from `first` on, as they are.
std::vector<spirv::Operand> arguments(Call& call, std::size_t first = 0);

/// The generator for an instruction whose operands are the arguments, in their order.
spirv::Value instruction(Call& call, spv::Op opcode);

}  // namespace ocl2spv::builtins
