// What one instruction asks of a device, read back from the words.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "inspect/binary.h"
#include "target/known_names.h"

namespace ocl2spv::inspect {

/// A set of capabilities, and of the OpenCL features that no capability stands for.
class Needs {
 public:
  /// One that target/features.h does not know is ignored.
  void add(spv::Capability capability);
  void add(target::Feature feature);
  Needs& operator|=(const Needs& other);

  [[nodiscard]] bool has(spv::Capability capability) const;
  [[nodiscard]] std::vector<target::Feature> features() const;

 private:
  // By the position in the tables of target/features.h.
  std::bitset<128> capabilities_;
  std::bitset<128> features_;
};

/// Leaves out what the instruction's types and operands need by themselves.
Needs needsOf(const Binary& binary, Instruction instruction);

/// Whether the first operand is the scope of the work-items that execute the instruction together.
bool hasExecutionScope(Instruction instruction);

/// The value of a Scope operand, if it is a constant.
std::optional<spv::Scope> scopeOf(const Binary& binary, std::uint32_t id);

/// The index of the Lod operand of an image read or write.
std::optional<std::size_t> lodOperand(Instruction instruction);

/// The index of the operand that holds, or would hold, the ImageOperands mask of an image read or write.
std::optional<std::size_t> imageMaskOperand(Instruction instruction);

}  // namespace ocl2spv::inspect
