// What an instruction needs: what the grammar says of it and of its operands, and what OpenCL adds or chooses.
#pragma once

#include <cstdint>
#include <vector>

#include "spirv/instruction.h"
#include "target/features.h"

namespace ocl2spv::spirv {

using target::Extension;

constexpr std::uint32_t version1(unsigned minor) { return target::versionWord(1, minor); }

/// Each list is in the order in which a module declares its entries. None repeats what a capability brings with it.
struct Needs {
  std::vector<spv::Capability> capabilities;
  std::vector<target::Feature> features;
  std::vector<Extension> extensions;
  std::uint32_t version = version1(0);

  void add(spv::Capability capability);
  void add(target::Feature feature);
  Needs& operator|=(const Needs& other);
  [[nodiscard]] bool has(spv::Capability capability) const;
};

/// Leaves out Kernel and Addresses, and what the definitions of the instruction's operands need by themselves.
Needs needsOf(const Definitions& module, Instruction instruction);

/// Whether all instructions with the opcode need the same, apart from declared types and from Float16 for a result.
bool hasFixedNeeds(spv::Op opcode);

}  // namespace ocl2spv::spirv
