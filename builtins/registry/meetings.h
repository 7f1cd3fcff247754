// Which builtins every work-item of a group has to call.
#pragma once

#include <cstdint>
#include <optional>

#include "mangle/signature.h"

namespace ocl2spv::builtins {

enum class Meeting : std::uint8_t {
  None,
  WorkGroupBarrier,
  /// Any other that needs a whole work-group or sub-group: reductions, broadcasts, async copies and the like.
  Collective,
};

/// `firstArgument` is that of the call if it is a constant, since the __spirv_ spellings have their scope there.
Meeting meetingOf(const mangle::Signature& builtin, std::optional<std::uint64_t> firstArgument);

}  // namespace ocl2spv::builtins
