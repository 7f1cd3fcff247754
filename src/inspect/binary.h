// An index over the words of a module, for validation and reflection. It takes nothing on trust.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "spirv/instruction.h"
#include "target/known_names.h"

namespace ocl2spv::inspect {

using spirv::Instruction;
using spirv::Words;

inline constexpr std::size_t kHeaderWords = 5;
inline constexpr std::size_t kBoundWord = 3;

struct Function {
  std::uint32_t id = 0;
  std::span<const Instruction> instructions;  ///< From OpFunction on, without OpFunctionEnd.
  bool hasBody = false;
  std::vector<std::size_t> callees;  ///< Indexes of functions, one for each call.
};

class Binary final : public spirv::Definitions {
 public:
  /// Throws Refusal unless the words are a header and whole instructions. They must outlive the index.
  explicit Binary(Words words);
  Binary(const Binary&) = delete;
  Binary& operator=(const Binary&) = delete;

  [[nodiscard]] Words words() const { return words_; }
  [[nodiscard]] std::uint32_t version() const override { return words_[1]; }
  [[nodiscard]] bool isShader() const override { return isShader_; }
  [[nodiscard]] std::uint32_t bound() const { return words_[kBoundWord]; }
  [[nodiscard]] unsigned addressBits() const { return addressBits_; }
  [[nodiscard]] const std::vector<spv::Capability>& capabilities() const { return capabilities_; }
  [[nodiscard]] const std::vector<std::string>& extensions() const { return extensions_; }
  [[nodiscard]] bool declares(spv::Capability one) const { return std::ranges::count(capabilities_, one) != 0; }
  [[nodiscard]] bool declares(target::Extension one) const { return std::ranges::count(extensions_, one.name()) != 0; }

  [[nodiscard]] std::span<const Instruction> instructions() const { return instructions_; }
  /// The instructions before the first function.
  [[nodiscard]] std::span<const Instruction> globals() const { return instructions().first(globalCount_); }
  [[nodiscard]] const std::vector<Function>& functions() const { return functions_; }
  [[nodiscard]] std::optional<std::size_t> functionIndex(std::uint32_t id) const;
  /// The index of at least one function of every cycle of direct calls.
  [[nodiscard]] std::vector<std::size_t> recursiveFunctions() const;

  [[nodiscard]] Instruction definition(std::uint32_t id) const override;
  /// The OpDecorate of an id, or an OpNop. Its values start at operand 2.
  [[nodiscard]] Instruction decoration(std::uint32_t id, spv::Decoration kind) const;
  /// From an entry point, OpName or a linkage name; else "%12".
  [[nodiscard]] std::string nameOf(std::uint32_t id) const;

 private:
  void split();
  void noteGlobal(Instruction instruction);
  void findFunctions();

  Words words_;
  std::vector<Instruction> instructions_;
  std::size_t globalCount_ = 0;
  std::vector<std::uint32_t> positions_;  // By id: one more than the index of its definition.
  unsigned addressBits_ = 0;
  bool isShader_ = false;
  std::vector<spv::Capability> capabilities_;
  std::vector<std::string> extensions_;
  std::unordered_map<std::uint64_t, Instruction> decorations_;
  std::unordered_map<std::uint32_t, std::string> names_;
  std::vector<Function> functions_;
  std::unordered_map<std::uint32_t, std::size_t> functionIndexes_;
};

}  // namespace ocl2spv::inspect
