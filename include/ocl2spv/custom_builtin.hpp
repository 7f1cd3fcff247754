#pragma once

#include <ocl2spv/target.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ocl2spv {

/// One operand of the instruction that a custom builtin becomes.
struct CustomOperand {
  enum class Kind : std::uint8_t {
    Argument,         ///< The call's argument number `value`, from 0.
    LiteralArgument,  ///< The same as a literal word. The argument must be a constant.
    Constant,         ///< The id of the 32-bit integer constant `value`, as scopes and semantics are given.
    Literal,          ///< The word `value` itself.
  };

  Kind kind = Kind::Argument;
  std::uint32_t value = 0;
};

/// A function without a body that a runtime gives a meaning to. It goes before a builtin of the same name.
struct CustomBuiltin {
  enum class Kind : std::uint8_t {
    Instruction,          ///< The instruction `opcode`; it has a result unless the function returns void.
    ExtendedInstruction,  ///< Number `opcode` of `instructionSet`.
    Import,               ///< A call to an import, which the runtime resolves. Allowed in a complete program too.
  };

  std::string name;  ///< As in the source, not mangled.
  /// The parameter types in OpenCL C, such as "float4, global uint*". Unset matches every overload.
  std::optional<std::string> parameters;
  Kind kind = Kind::Import;
  std::uint32_t opcode = 0;
  std::string instructionSet = "OpenCL.std";
  /// Unset: the call's arguments in their order.
  std::optional<std::vector<CustomOperand>> operands;

  // What a module that calls the builtin must declare.
  std::vector<std::uint32_t> capabilities;
  std::vector<std::string> spirvExtensions;
  SpirvVersion spirvVersion;
};

}  // namespace ocl2spv
