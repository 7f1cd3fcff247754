// Formulas with C's operators, which work lane by lane. Nothing is written until the value is asked for, so the order
// of the instructions does not depend on the order in which a compiler evaluates operands.
#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include <concepts>
#include <memory>

#include "spirv/module.h"

namespace ocl2spv::spirv {

class Term {
 public:
  Term(Module& module, Value value);

  /// Writes what is not written yet.
  [[nodiscard]] Value value() const;
  [[nodiscard]] Type type() const;
  [[nodiscard]] unsigned width() const { return type().width(); }

  // A constant of the same type: an integer gives the bits, and a double the number.
  [[nodiscard]] Term like(std::integral auto bits) const { return withBits(static_cast<std::uint64_t>(bits)); }
  [[nodiscard]] Term like(double number) const;
  [[nodiscard]] static Term like(const Term& other) { return other; }
  [[nodiscard]] std::uint64_t signBit() const { return std::uint64_t{1} << (width() - 1); }

  // The result has the type of this term, which is the first operand.
  [[nodiscard]] Term apply(spv::Op opcode, const auto&... others) const {
    return {type(), opcode, 0, {*this, like(others)...}};
  }
  [[nodiscard]] Term apply(GLSLstd450 instruction, const auto&... others) const {
    return {type(), spv::Op::OpExtInst, instruction, {*this, like(others)...}};
  }
  [[nodiscard]] Term test(spv::Op opcode, const auto&... others) const {
    return {truthType(), opcode, 0, {*this, like(others)...}};
  }
  [[nodiscard]] Term converted(spv::Op opcode, Type to) const {
    return to == type() ? *this : Term(to, opcode, 0, {*this});
  }
  [[nodiscard]] Term resized(unsigned bits, bool isSigned = false) const;
  [[nodiscard]] Term bits() const;
  [[nodiscard]] Term as(Type other) const { return converted(spv::Op::OpBitcast, other); }
  /// This term is the condition.
  [[nodiscard]] Term choose(const Term& ifTrue, const auto& ifFalse) const {
    return {ifTrue.type(), spv::Op::OpSelect, 0, {*this, ifTrue, ifTrue.like(ifFalse)}};
  }

  // Integers are unsigned here, and floats are ordered.
  Term operator+(const auto& other) const { return apply(either(spv::Op::OpIAdd, spv::Op::OpFAdd), other); }
  Term operator-(const auto& other) const { return apply(either(spv::Op::OpISub, spv::Op::OpFSub), other); }
  Term operator*(const auto& other) const { return apply(either(spv::Op::OpIMul, spv::Op::OpFMul), other); }
  Term operator/(const auto& other) const { return apply(either(spv::Op::OpUDiv, spv::Op::OpFDiv), other); }
  Term operator&(const auto& other) const { return apply(spv::Op::OpBitwiseAnd, other); }
  Term operator|(const auto& other) const { return apply(spv::Op::OpBitwiseOr, other); }
  Term operator^(const auto& other) const { return apply(spv::Op::OpBitwiseXor, other); }
  Term operator<<(const auto& count) const { return apply(spv::Op::OpShiftLeftLogical, count); }
  Term operator>>(const auto& count) const { return apply(spv::Op::OpShiftRightLogical, count); }
  Term operator~() const { return apply(spv::Op::OpNot); }
  [[nodiscard]] Term both(const Term& other) const { return apply(spv::Op::OpLogicalAnd, other); }
  [[nodiscard]] Term orElse(const Term& other) const { return apply(spv::Op::OpLogicalOr, other); }
  [[nodiscard]] Term equals(const auto& other) const {
    return test(either(spv::Op::OpIEqual, spv::Op::OpFOrdEqual), other);
  }
  Term operator<(const auto& other) const { return test(either(spv::Op::OpULessThan, spv::Op::OpFOrdLessThan), other); }
  Term operator>(const auto& other) const { return like(other) < *this; }
  Term operator>=(const auto& other) const {
    return test(either(spv::Op::OpUGreaterThanEqual, spv::Op::OpFOrdGreaterThanEqual), other);
  }
  /// Whether the top bit is set.
  [[nodiscard]] Term isNegative() const { return bits().test(spv::Op::OpSLessThan, 0); }

 private:
  struct Node;

  Term(Type type, spv::Op opcode, std::uint32_t extended, std::vector<Term> operands);
  [[nodiscard]] Term withBits(std::uint64_t bits) const;
  [[nodiscard]] Type truthType() const;
  [[nodiscard]] spv::Op either(spv::Op forIntegers, spv::Op forFloats) const {
    return type().isFloat() ? forFloats : forIntegers;
  }

  std::shared_ptr<Node> node_;
};

}  // namespace ocl2spv::spirv
