// The builtins at which the work-items of a group wait for each other.
#pragma once

#include <cstdint>
#include <string_view>

#include "builtins/registry/writes.h"

namespace ocl2spv::builtins {

struct Meeting {
  enum class Kind : std::uint8_t {
    None,
    Barrier,
    SplitBarrier,
    Exchange,  ///< It only passes values: a reduction, scan, vote, ballot or shuffle.
    Broadcast,
    AsyncCopy,
    Wait,
    /// It accesses memory through objects that only a running work-item has: blocks, matrices and pipes.
    Access,
  };
  Kind kind = Kind::None;
  Group group = Group::Sub;
  unsigned firstOperand = 0;  ///< The scope and the group operation may come before it.
  Opcodes opcodes = spv::Op::OpNop;
};

Meeting meetingOf(std::string_view symbol);

/// Whether the result depends on which work-items of the sub-group make the call together.
bool isNonUniform(std::string_view symbol);
bool isAtomic(std::string_view symbol);

}  // namespace ocl2spv::builtins
