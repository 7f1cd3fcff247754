// For a target without cl_khr_fp16. A half is the integer of its bits there, and is computed with as a float.
#pragma once

#include <optional>

#include "builtins/registry/writes.h"

namespace ocl2spv::builtins::halves {

/// The float of each lane.
Value widen(Module& module, Value bits);
/// The bits of the half that each float or double rounds to; by default the nearest.
Value round(Module& module, Value number, std::optional<mangle::Rounding> rounding = {});

bool areAmong(const Declaration& declaration);
/// Makes the generator of a builtin, whose declaration has halves, take and give their bits.
Builtin adapt(Builtin generator, const Writes& writes, const Declaration& declaration);
[[noreturn]] void refuse();

}  // namespace ocl2spv::builtins::halves
