// The one place that encodes instructions: word counts and string padding.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "spirv/instruction.h"
#include "spirv/limits.h"
#include "spirv/value.h"

namespace ocl2spv::spirv {

/// One word of an instruction. A bare integer does not convert, since it could mean a literal or a constant.
struct Operand {
  // NOLINTBEGIN(*-explicit-constructor): operand lists are written as {value, type, Literal{1}}.
  Operand(Id id) : word(id.word) {}
  Operand(Literal literal) : word(literal.word) {}
  Operand(Type type) : word(type.id().word) {}
  Operand(const Value& value) : word(value.id.word) {}
  template <typename Enum>
    requires std::is_enum_v<Enum>
  Operand(Enum enumerant) : word(static_cast<std::uint32_t>(enumerant)) {}
  // NOLINTEND(*-explicit-constructor)

  std::uint32_t word;
};

/// A view of operands, for use as a parameter only.
class Operands : public std::span<const Operand> {
 public:
  Operands() = default;
  // NOLINTBEGIN(*-explicit-constructor)
  Operands(std::initializer_list<Operand> list) : span(list.begin(), list.size()) {}
  Operands(std::span<const Operand> list) : span(list) {}
  Operands(const std::vector<Operand>& list) : span(list) {}
  // NOLINTEND(*-explicit-constructor)
};

class Section {
 public:
  /// Appends an instruction whose operands are `head` and then `tail`.
  void add(spv::Op opcode, Operands head, Operands tail = {}) {
    std::uint32_t* out = start(opcode, head.size() + tail.size());
    for (const Operand operand : head) *out++ = operand.word;
    for (const Operand operand : tail) *out++ = operand.word;
  }
  /// The same with a string between the two. The string ends at its first NUL.
  void addWithString(spv::Op opcode, Operands head, std::string_view text, Operands tail = {});
  /// Says that the next instruction starts with a type and a result, which an unknown opcode cannot tell.
  void markResult() { marked_.push_back(size_); }

  /// Makes room for whole instructions that are encoded already.
  void append(std::span<const std::uint32_t> words) { std::ranges::copy(words, extend(words.size())); }

  /// Appends the words to `whole`. The section must not be read afterwards.
  void moveTo(std::vector<std::uint32_t>& whole);

  void reserve(std::size_t words) {
    if (words > room()) grow(words);
  }
  /// How many more words fit without moving the section.
  [[nodiscard]] std::size_t room() const { return capacity_ - size_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<const std::uint32_t> words() const { return {words_.get(), size_}; }
  std::uint32_t& operator[](std::size_t index) { return words_[index]; }
  void truncate(std::size_t size) {
    size_ = size;
    if (size < indexed_) forgetFrom(size);
    while (!marked_.empty() && marked_.back() >= size) marked_.pop_back();
  }
  [[nodiscard]] Instruction at(std::size_t offset) const {
    const Words own = words().subspan(offset, words_[offset] >> spv::WordCountShift);
    return std::ranges::binary_search(marked_, offset) ? Instruction::withResult(own) : Instruction(own);
  }
  /// Finds an instruction whose id was the newest when it was added. Few modules ask, so the index is made on demand.
  Instruction definition(std::uint32_t id);

 private:
  std::uint32_t* start(spv::Op opcode, std::size_t operandCount) {
    if (operandCount >= kMaxInstructionWords) refuseLength(operandCount + 1);
    std::uint32_t* out = extend(operandCount + 1);
    *out = static_cast<std::uint32_t>(operandCount + 1) << spv::WordCountShift | static_cast<std::uint32_t>(opcode);
    return out + 1;
  }
  std::uint32_t* extend(std::size_t count) {
    if (size_ + count > capacity_) grow(count);
    size_ += count;
    return words_.get() + size_ - count;
  }
  void grow(std::size_t count);
  void forgetFrom(std::size_t offset);
  [[noreturn]] static void refuseLength(std::size_t words);

  // Not a vector, which would clear every word before it is written.
  std::unique_ptr<std::uint32_t[]> words_;  // NOLINT(*-avoid-c-arrays)
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::vector<std::pair<std::uint32_t, std::size_t>> places_;  // Ids, ascending, with their offsets.
  std::size_t indexed_ = 0;
  std::vector<std::size_t> marked_;  // Offsets, ascending.
};

}  // namespace ocl2spv::spirv
