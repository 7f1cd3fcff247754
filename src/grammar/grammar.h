// SPIR-V's instructions and enumerants as SPIRV-Headers states them. cmake/SpirvGrammar.cmake makes the tables.
#pragma once

#include <grammar_kinds.h>
#include <spirv/unified1/spirv.hpp11>

#include <cstdint>
#include <span>
#include <string_view>

namespace ocl2spv::grammar {

enum class Category : std::uint8_t { Instruction, BitEnum, ValueEnum, Id, Literal, Composite };

struct Parameter {
  Kind kind;
  bool repeats = false;
};

struct Slice {
  std::uint32_t first;
  std::uint32_t size;
};

/// For what is in no version, or comes with any one of several extensions.
inline constexpr std::uint8_t kNoVersion = 0xff;

/// An instruction, an enumerant, or one bit of a mask.
struct Entry {
  std::uint32_t value;
  Slice nameSlice, extensionSlice, capabilitySlice, parameterSlice;
  std::uint8_t resultWords = 0;   ///< 1 for a result, 2 for a result and its type.
  std::uint8_t minorVersion = 0;  ///< From which it needs no extension.

  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] std::string_view extension() const;
  /// Any one will do. For a capability: those that it implies.
  [[nodiscard]] std::span<const spv::Capability> capabilities() const;
  /// The operands after the result, or those that follow an enumerant.
  [[nodiscard]] std::span<const Parameter> parameters() const;
};

Category categoryOf(Kind kind);
/// Null for a number that the headers do not know.
const Entry* find(Kind kind, std::uint32_t value);
inline const Entry* find(spv::Op opcode) { return find(Kind::Op, static_cast<std::uint32_t>(opcode)); }
inline const Entry* find(spv::Capability value) { return find(Kind::Capability, static_cast<std::uint32_t>(value)); }

}  // namespace ocl2spv::grammar
