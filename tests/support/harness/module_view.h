#pragma once

#include <spirv/unified1/spirv.hpp11>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/files.h"

namespace ocl2spv::test {

struct Instruction {
  spv::Op op = spv::Op::OpNop;
  std::uint32_t type = 0;    ///< The result's type, or 0.
  std::uint32_t result = 0;  ///< Or 0.
  Words operands;            ///< The words after those two. Opcodes that the grammar lacks keep all words here.

  std::uint32_t operator[](std::size_t index) const { return operands.at(index); }

  /// The literal string that starts at an operand.
  [[nodiscard]] std::string string(std::size_t index) const;
};

/// A SPIR-V module taken apart, for checks operand by operand. A look-up that finds nothing throws.
class ModuleView {
 public:
  explicit ModuleView(std::span<const std::uint32_t> words);

  /// 0x00010200 for SPIR-V 1.2.
  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] const std::vector<Instruction>& instructions() const { return instructions_; }

  [[nodiscard]] std::vector<Instruction> all(spv::Op op) const;
  [[nodiscard]] std::size_t count(spv::Op op) const { return all(op).size(); }
  /// Throws unless there is exactly one.
  [[nodiscard]] Instruction only(spv::Op op) const;

  [[nodiscard]] const Instruction& definition(std::uint32_t id) const;
  [[nodiscard]] const Instruction& typeOf(std::uint32_t id) const { return definition(definition(id).type); }
  /// The bits of a scalar constant; null and false are 0, true is 1.
  [[nodiscard]] std::uint64_t constant(std::uint32_t id) const;
  /// The operands that follow a decoration on an id, if it has one.
  [[nodiscard]] std::optional<Words> decoration(std::uint32_t id, spv::Decoration kind) const;

  [[nodiscard]] bool has(spv::Capability capability) const;
  [[nodiscard]] std::vector<std::string> extensions() const;
  [[nodiscard]] std::vector<std::string> entryPoints() const;
  /// The names of linked symbols, apart from built-in variables.
  [[nodiscard]] std::vector<std::string> imports() const { return linked(spv::LinkageType::Import); }
  [[nodiscard]] std::vector<std::string> exports() const { return linked(spv::LinkageType::Export); }

 private:
  [[nodiscard]] std::vector<std::string> strings(spv::Op op, std::size_t operand) const;
  [[nodiscard]] std::vector<std::string> linked(spv::LinkageType type) const;

  std::uint32_t version_ = 0;
  std::vector<Instruction> instructions_;
};

}  // namespace ocl2spv::test
