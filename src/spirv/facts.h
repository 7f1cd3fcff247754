// The names of SPIR-V's instructions and enumerants. Each is empty for a number that the headers do not know.
#pragma once

#include <spirv/unified1/OpenCL.std.h>

#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

#include "grammar/grammar.h"

namespace ocl2spv::spirv {

std::string_view nameOf(grammar::Kind kind, auto value) {
  const grammar::Entry* entry = grammar::find(kind, static_cast<std::uint32_t>(value));
  return entry != nullptr ? entry->name() : std::string_view();
}
inline std::string_view nameOf(spv::Op opcode) { return nameOf(grammar::Kind::Op, opcode); }
inline std::string_view nameOf(spv::BuiltIn builtIn) { return nameOf(grammar::Kind::BuiltIn, builtIn); }
inline std::string_view nameOf(spv::GroupOperation operation) {
  return nameOf(grammar::Kind::GroupOperation, operation);
}

/// For messages: the name, or the number if there is none.
std::string describe(grammar::Kind kind, auto value) {
  const auto number = static_cast<std::uint64_t>(value);
  const std::string_view name = number <= UINT32_MAX ? nameOf(kind, number) : "";
  return name.empty() ? std::to_string(number) : std::string(name);
}

/// As OpenCL.std spells it: "s_abs".
constexpr std::string_view nameOf(OpenCLLIB::Entrypoints instruction) {
  return instruction < std::size(grammar::kOpenClStdNames) ? grammar::kOpenClStdNames[instruction] : "";
}

}  // namespace ocl2spv::spirv
