// What a row writes. Each kind is a value that can be inspected, and has one generator.
#pragma once

#include <spirv/unified1/OpenCL.std.h>

#include <array>
#include <cstdint>
#include <optional>
#include <variant>

#include "builtins/registry/registry.h"

namespace ocl2spv::builtins {

/// What the pointers among the arguments point to in the instruction.
enum class Pointee : std::uint8_t {
  Bytes,
  Result,
  Ints,     ///< One for each lane of the result.
  Lane,     ///< Of the result, or without one of the last argument.
  Event,    ///< Of a device queue.
  Mangled,  ///< What the symbol says.
  Unchanged,
};

/// An instruction of OpenCL.std. With a vector result, a scalar argument is spread over the lanes.
struct Extended {
  OpenCLLIB::Entrypoints instruction;
  Pointee pointee = Pointee::Bytes;
};

/// An instruction whose operands are the arguments.
struct Instruction {
  spv::Op opcode;
  Pointee pointee = Pointee::Bytes;
  bool takesLastFirst = false;
};

/// The same for an instruction of which the grammar makes some operands literals, or memory operands.
struct ByGrammar {
  spv::Op opcode;
  std::uint16_t constants = 0;  ///< One bit for each other argument that must be a constant.
  bool isHint = false;          ///< It is left out unless the target grants it and its constants are known.
};

/// An instruction whose operands are the arguments, between constants that the name gives. A zero is left out.
struct Shaped {
  spv::Op opcode;
  std::array<std::uint8_t, 4> before{};
  std::uint8_t after = 0;
  std::uint16_t mask = 0;  ///< A last, literal operand.
  bool takesLastFirst = false;
  bool isHint = false;
};

/// A scope operand. Every __spirv_ name has it as its first Argument.
enum class Group : std::uint8_t { Device, Work, Sub, Argument };

/// An instruction whose operands are a scope and the arguments.
struct Scoped {
  Group group;
  spv::Op opcode;
};

/// An instruction that gives booleans. As an integer, true is 1 in a scalar and -1 in a vector.
struct LaneTest {
  /// OpAny and OpAll first make booleans of the lanes.
  enum class Input : std::uint8_t { AsGiven, TopBits, NotZero };
  spv::Op opcode;
  Input input = Input::AsGiven;
};

/// The kinds and widths choose the instruction. What is not given here comes from the symbol.
struct Conversion {
  std::optional<mangle::Kind> from;
  mangle::Kind to;
  std::optional<mangle::Suffix> suffix;
};

/// vloadn and its kin. The number of lanes or the rounding mode may be a last argument.
struct VectorAccess {
  OpenCLLIB::Entrypoints instruction;
  std::optional<mangle::Rounding> rounding;
};

/// An integer dot product. Scalar factors are four packed bytes, and may be followed by their format.
struct Dot {
  spv::Op opcode;
  bool swapsFactors = false;  ///< The mixed instructions take the signed one first.
};

/// The instruction by the type of the first argument, since OpenCL C has one name for all types.
struct Opcodes {
  constexpr Opcodes(spv::Op all) : Opcodes(all, all, all) {}  // NOLINT(*-explicit-constructor)
  constexpr Opcodes(spv::Op whenSigned, spv::Op whenUnsigned, spv::Op whenFloat)
      : forSigned(whenSigned), forUnsigned(whenUnsigned), forFloat(whenFloat) {}
  [[nodiscard]] spv::Op of(const Call& call) const;

  spv::Op forSigned;
  spv::Op forUnsigned;
  spv::Op forFloat;
};

enum class Spelling : std::uint8_t {
  Legacy,  ///< (pointer, values...)
  C11,     ///< (pointer, values...[, orders...[, scope]])
  Spirv,   ///< (pointer, scope, semantics..., values...)
};

/// Where the target lacks the instruction, a loop does the same.
struct Atomic {
  Spelling spelling;
  Opcodes opcodes;
};

/// (flags[, memory scope]), or SPIR-V's operands.
struct Barrier {
  Group group;
  spv::Op opcode;
};

/// OpMemoryBarrier: (flags) with this order, (flags, order, scope), or SPIR-V's operands.
struct Fence {
  Spelling spelling;
  spv::MemorySemanticsMask order = spv::MemorySemanticsMask::MaskNone;
};

/// The call has the group operation after its scope.
inline constexpr auto kOperationArgument = spv::GroupOperation::Max;

/// A group instruction: the scope, the operation if it takes one, and the arguments.
struct Collective {
  /// Which of the value and the result are booleans, which OpenCL C passes as int.
  enum class Truths : std::uint8_t { None, Value, Result, Both };
  Group group;
  Opcodes opcodes;
  std::optional<spv::GroupOperation> operation;
  Truths truths = Truths::None;
};

/// Reads the variable, or the dimension of it that the argument names.
struct BuiltInVariable {
  enum class Shape : std::uint8_t {
    Point,   ///< Three size_t; 0 in any further dimension.
    Extent,  ///< Three size_t; 1 in any further dimension.
    Index,   ///< One size_t.
    Count,   ///< One uint.
    Mask,    ///< Four uint.
  };
  spv::BuiltIn builtIn;
  Shape shape;
};

/// A property of an image, plus `base`.
struct ImageQuery {
  spv::Op opcode;
  std::uint32_t base = 0;
};

/// The exception: a function of its own, with the instructions that are its point. It has none if it is a formula.
struct Custom {
  spirv::Value (*generator)(Call&) = nullptr;
  std::array<spv::Op, 2> opcodes{};
  Builtin (*makeGenerator)() = nullptr;  ///< In place of `generator`, for one that remembers its earlier calls.
};

/// The generator of a row that has no instruction, and names its function in OpenCL C.
spirv::Value onlyByFallback(Call& call);

/// Binds the parameters of a custom generator: with<unpack, 2U>. They may be constexpr structs.
template <auto generate, auto... parameters>
spirv::Value with(Call& call) {
  return generate(call, parameters...);
}

using Writes = std::variant<Extended, Instruction, ByGrammar, Shaped, Scoped, LaneTest, Conversion, VectorAccess, Dot,
                            Atomic, Barrier, Fence, Collective, BuiltInVariable, ImageQuery, Custom>;

// Each writes one call and returns its result, if it has one. All but the first five stand with their families.
spirv::Value generate(Call& call, Extended what);
spirv::Value generate(Call& call, Instruction what);
spirv::Value generate(Call& call, ByGrammar what);
spirv::Value generate(Call& call, Shaped what);
spirv::Value generate(Call& call, Scoped what);
spirv::Value generate(Call& call, LaneTest what);
spirv::Value generate(Call& call, Conversion what);
spirv::Value generate(Call& call, VectorAccess what);
spirv::Value generate(Call& call, Dot what);
spirv::Value generate(Call& call, Atomic what);
spirv::Value generate(Call& call, Barrier what);
spirv::Value generate(Call& call, Fence what);
spirv::Value generate(Call& call, Collective what);
spirv::Value generate(Call& call, BuiltInVariable what);
spirv::Value generate(Call& call, ImageQuery what);

/// How a call converts, by its row and its name.
mangle::Suffix suffixOf(Conversion what, mangle::Kind from, const mangle::Signature& signature);
/// The instruction of a conversion that changes the width or the kind. Only saturation makes signs matter.
spv::Op conversionOpcode(mangle::Kind from, mangle::Kind to, bool saturates);

}  // namespace ocl2spv::builtins
