#pragma once

#include <spirv/unified1/spirv.hpp11>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace ocl2spv::inspect {

using Words = std::span<const std::uint32_t>;

/// A view of one instruction. Whatever it lacks reads as 0, so malformed words are safe to look at.
/// The default is an OpNop.
class Instruction {
 public:
  Instruction() = default;
  explicit Instruction(Words words);

  [[nodiscard]] Words words() const { return {words_, size_}; }
  [[nodiscard]] spv::Op opcode() const { return static_cast<spv::Op>(word(0) & spv::OpCodeMask); }
  [[nodiscard]] bool is(spv::Op other) const { return opcode() == other; }
  [[nodiscard]] bool isBetween(spv::Op first, spv::Op last) const { return first <= opcode() && opcode() <= last; }
  [[nodiscard]] bool isAtomic() const;

  [[nodiscard]] std::uint32_t resultType() const { return hasType_ ? word(1) : 0; }
  [[nodiscard]] std::uint32_t result() const { return hasResult_ ? word(firstOperand() - 1) : 0; }

  /// Operands are what follows the result type and the result.
  [[nodiscard]] std::size_t operandCount() const { return size_ > firstOperand() ? size_ - firstOperand() : 0; }
  template <typename Enum = std::uint32_t>
  [[nodiscard]] Enum operand(std::size_t index) const {
    return static_cast<Enum>(word(firstOperand() + index));
  }
  /// The string that starts at an operand.
  [[nodiscard]] std::string text(std::size_t index) const;
  /// The index of the operand after that string.
  [[nodiscard]] std::size_t afterText(std::size_t index) const { return index + (text(index).size() / 4) + 1; }

  /// Appends the operands that are ids of types or values. It knows the instructions of kernels only, and takes the
  /// operands of any other for ids.
  void appendReferences(std::vector<std::uint32_t>& ids) const;

 private:
  [[nodiscard]] std::uint32_t word(std::size_t index) const { return index < size_ ? words_[index] : 0; }
  [[nodiscard]] std::size_t firstOperand() const { return 1U + (hasType_ ? 1 : 0) + (hasResult_ ? 1 : 0); }

  const std::uint32_t* words_ = nullptr;
  std::uint32_t size_ = 0;
  bool hasType_ = false;
  bool hasResult_ = false;
};

}  // namespace ocl2spv::inspect
