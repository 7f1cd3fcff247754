// What each read-modify-write means.
#pragma once

#include <optional>

#include "builtins/atomics/memory_instructions.h"
#include "spirv/module.h"

namespace ocl2spv::builtins {

/// The atomic instruction that makes this update to an integer, if there is one.
std::optional<spv::Op> integerInstruction(Update update);
/// The other way, for floats too.
Update updateOf(spv::Op opcode);

/// The value that the update leaves in memory, computed by ordinary instructions in the current block.
spirv::Value updatedValue(spirv::Module& module, Update update, spirv::Value old, spirv::Value operand);

}  // namespace ocl2spv::builtins
