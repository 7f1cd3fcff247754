// Encoded instructions as the writer, the validator and reflection read them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grammar/grammar.h"

namespace ocl2spv::spirv {

using Words = std::span<const std::uint32_t>;

/// A view of one instruction. Whatever it lacks reads as 0, so malformed words are safe to look at.
/// The default is an OpNop.
class Instruction {
 public:
  Instruction() = default;
  explicit Instruction(Words words);
  /// For words that are known to start with a type and a result, whether or not the headers know their opcode.
  static Instruction withResult(Words words) {
    Instruction instruction(words);
    instruction.hasType_ = instruction.hasResult_ = true;
    return instruction;
  }

  [[nodiscard]] Words words() const { return {words_, size_}; }
  [[nodiscard]] spv::Op opcode() const { return static_cast<spv::Op>(word(0) & spv::OpCodeMask); }
  [[nodiscard]] bool is(spv::Op other) const { return opcode() == other; }
  [[nodiscard]] bool isBetween(spv::Op first, spv::Op last) const { return first <= opcode() && opcode() <= last; }
  [[nodiscard]] bool isAtomic() const;
  /// Whether the first operand is the scope of the work-items that execute the instruction together.
  [[nodiscard]] bool hasExecutionScope() const;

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

  /// The index of the operand that holds, or would hold, the ImageOperands mask of an image read or write.
  [[nodiscard]] std::optional<std::size_t> imageMaskOperand() const;
  [[nodiscard]] std::optional<std::size_t> lodOperand() const;

  /// Calls `visit(kind, word)` for each id, each enumerant and each bit of a mask. Operands beyond those that the
  /// grammar has for the opcode are taken for ids.
  void forEachOperand(auto visit) const {
    const grammar::Entry* entry = grammar::find(opcode());
    std::size_t index = entry != nullptr ? walk(entry->parameters(), 0, visit) : 0;
    for (; index < operandCount(); ++index) visit(grammar::Kind::IdRef, operand(index));
  }
  /// Appends the operands that are ids.
  void appendReferences(std::vector<std::uint32_t>& ids) const;

 private:
  /// Returns the index after the parameters.
  std::size_t walk(std::span<const grammar::Parameter> parameters, std::size_t index, auto& visit) const {
    using enum grammar::Category;
    using grammar::Kind;
    for (auto parameter = parameters.begin(); parameter != parameters.end() && index < operandCount();) {
      const Kind kind = parameter->kind == Kind::PairIdRefIdRef ? Kind::IdRef : parameter->kind;
      if (!parameter->repeats) ++parameter;
      const grammar::Category category = grammar::categoryOf(kind);
      // The length of these depends on a type, and only literals and labels follow.
      if (category == Composite || kind == Kind::LiteralContextDependentNumber) return operandCount();
      std::uint32_t rest = operand(index);
      index = kind == Kind::LiteralString ? afterText(index) : index + 1;
      if (category == Literal) continue;
      do {
        const std::uint32_t value = category == BitEnum ? rest & -rest : rest;
        rest -= value;
        visit(kind, value);
        if (const grammar::Entry* entry = grammar::find(kind, value)) index = walk(entry->parameters(), index, visit);
      } while (rest != 0);
    }
    return index;
  }
  [[nodiscard]] std::uint32_t word(std::size_t index) const { return index < size_ ? words_[index] : 0; }
  [[nodiscard]] std::size_t firstOperand() const { return 1U + (hasType_ ? 1 : 0) + (hasResult_ ? 1 : 0); }

  const std::uint32_t* words_ = nullptr;
  std::uint32_t size_ = 0;
  bool hasType_ = false;
  bool hasResult_ = false;
};

/// What the ids of a module stand for. Each function gives an OpNop where the module has no answer.
class Definitions {
 public:
  [[nodiscard]] virtual std::uint32_t version() const = 0;
  [[nodiscard]] virtual Instruction definition(std::uint32_t id) const = 0;
  [[nodiscard]] virtual bool isShader() const = 0;
  /// False spares the search for the type of every result.
  [[nodiscard]] virtual bool mayHaveHalves() const { return true; }
  [[nodiscard]] Instruction typeOf(std::uint32_t value) const { return definition(definition(value).resultType()); }
  /// The lane type of a vector; any other type itself.
  [[nodiscard]] Instruction scalarOf(Instruction type) const;
  [[nodiscard]] Instruction pointeeOf(std::uint32_t pointer) const;
  /// The bits of a scalar constant that cannot be specialised.
  [[nodiscard]] std::optional<std::uint64_t> constant(std::uint32_t id) const;
  [[nodiscard]] std::optional<spv::Scope> scope(std::uint32_t id) const;

 protected:
  ~Definitions() = default;
};

}  // namespace ocl2spv::spirv
