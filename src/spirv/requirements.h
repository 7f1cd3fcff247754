// What each instruction, decoration and capability demands of a module. A test holds these tables to the grammar.
#pragma once

#include <spirv/unified1/spirv.hpp11>

#include <cstdint>
#include <optional>

#include "target/rules.h"

namespace ocl2spv::spirv {

using target::Extension;

constexpr std::uint32_t version1(unsigned minor) { return target::versionWord(1, minor); }

struct Requirement {
  std::optional<spv::Capability> capability;
  Extension extension;
  std::uint32_t version = version1(0);
};

/// What holds whatever the operands are. Generators add what depends on them, such as a float atomic's width.
Requirement requirementOf(spv::Op opcode);
Requirement requirementOf(spv::Decoration decoration);
Requirement requirementOf(spv::BuiltIn builtIn);
Requirement requirementOf(spv::ExecutionMode mode);
/// Its `capability` is unset: a capability declares those that it implies by itself.
Requirement requirementOf(spv::Capability capability);

}  // namespace ocl2spv::spirv
