// What stands for an instruction that the target lacks: a function in OpenCL C, from a .cl file beside its family. A
// row goes by the instruction, and so serves every spelling of a builtin. Its function may call other builtins, which
// get their own fallbacks in turn.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "builtins/registry/writes.h"

namespace ocl2spv::builtins {

/// An instruction as a call asks for it.
struct Wish {
  spv::Op opcode;
  std::optional<Group> group;  ///< Work or Sub.
  std::optional<spv::GroupOperation> operation;
  bool isClustered = false;
};

/// Which work-items of the group come to a call.
enum class Attendance : std::uint8_t { All, Some };

struct Fallback {
  /// "file/function", or the start of that: a function that takes several types ends in "_uint" or the like.
  std::string function;
  bool isTyped = false;
  bool needsWholeGroup = false;
  unsigned cells = 0;  ///< If there are any, the first parameter is local memory for this many values.
};

/// Whether the target has the instruction, at least for numbers of 32 and 64 bits.
bool isNative(const target::Rules& rules, const Wish& wish);
bool isNative(const target::Rules& rules, spv::BuiltIn variable);
/// Whether each work-item is to be a sub-group by itself.
bool hasLoneItems(const target::Rules& rules);

/// The first that the target has the needs of.
std::optional<Fallback> fallbackFor(const target::Rules& rules, const Wish& wish, Attendance attendance);
/// Empty if there is none.
std::string_view fallbackFor(const target::Rules& rules, spv::BuiltIn variable);

/// Of a reduction or a scan on numbers.
struct Operator {
  enum class Kind : std::uint8_t { Add, Min, Max, Mul, And, Or, Xor };
  Kind kind;
  bool isSigned = false;
  bool isUniform = false;  ///< All of the group must come to the instruction.
};
std::optional<Operator> operatorOf(spv::Op opcode);
/// The instruction that does the same for whichever work-items of a sub-group come to it. Vulkan has only those.
spv::Op nonUniformTwinOf(spv::Op opcode);

/// Whether a row has, or may need, a fallback.
bool mayNeedFallback(const Writes& writes);
inline constexpr std::string_view kCopyFence = "async_copies/copy_fence";

/// The bitcode of a file, by its name without the extension.
std::string_view fallbackCode(std::string_view file, unsigned addressBits);

}  // namespace ocl2spv::builtins
