// Integer expressions with C's operators, for builtins that expand to formulas. They work lane by lane.
#pragma once

#include <cstdint>

#include "builtins/registry/call.h"
#include "spirv/operations.h"

namespace ocl2spv::builtins {

/// An unsigned scalar or vector. Each operator writes an instruction, so name the operands of a binary one first:
/// C++ leaves their order open, and the output must not depend on the compiler.
class Word {
 public:
  Word(spirv::Module& module, spirv::Value value) : module_(&module), value_(value) {}
  Word(Call& call, unsigned argument) : Word(call.module(), call.argument(argument)) {}

  [[nodiscard]] spirv::Value value() const { return value_; }
  /// A constant of the same type.
  [[nodiscard]] Word constant(std::uint64_t bits) const { return {*module_, module_->constant(value_.type, bits)}; }

  [[nodiscard]] Word apply(spv::Op opcode, Word other) const {
    return {*module_, module_->emit(opcode, value_.type, {value_, other.value_})};
  }
  [[nodiscard]] Word apply(OpenCLLIB::Entrypoints instruction, Word other) const {
    return {*module_, module_->extended(instruction, value_.type, {value_, other.value_})};
  }

  Word operator+(Word other) const { return apply(spv::Op::OpIAdd, other); }
  Word operator-(Word other) const { return apply(spv::Op::OpISub, other); }
  Word operator|(Word other) const { return apply(spv::Op::OpBitwiseOr, other); }
  Word operator<<(Word count) const { return apply(spv::Op::OpShiftLeftLogical, count); }
  Word operator>>(Word count) const { return apply(spv::Op::OpShiftRightLogical, count); }
  Word operator<<(unsigned count) const { return count == 0 ? *this : *this << constant(count); }
  Word operator>>(unsigned count) const { return count == 0 ? *this : *this >> constant(count); }
  Word operator&(std::uint64_t mask) const { return apply(spv::Op::OpBitwiseAnd, constant(mask)); }
  Word operator^(std::uint64_t mask) const { return apply(spv::Op::OpBitwiseXor, constant(mask)); }

  [[nodiscard]] Word field(unsigned offset, unsigned width) const {
    const Word shifted = *this >> offset;
    return offset + width == value_.type.width() ? shifted : shifted & ((std::uint64_t{1} << width) - 1);
  }

  [[nodiscard]] Word resized(unsigned width, bool isSigned = false) const {
    const spirv::Type type = module_->vectorType(module_->intType(width), value_.type.lanes());
    return {*module_, spirv::resize(*module_, value_, type, isSigned)};
  }

  /// Zero in the lanes where `condition` is zero.
  [[nodiscard]] Word where(Word condition) const {
    const spirv::Value zero = module_->null(value_.type);
    return {*module_,
            spirv::select(*module_, spirv::compare(*module_, spv::Op::OpIEqual, condition.value_, zero), zero, value_)};
  }

  [[nodiscard]] Word lane(unsigned index) const {
    if (!value_.type.isVector()) return *this;
    return {*module_,
            module_->emit(spv::Op::OpCompositeExtract, value_.type.scalar(), {value_, spirv::Literal{index}})};
  }

  [[nodiscard]] Word sumOfLanes() const {
    Word sum = lane(0);
    for (unsigned index = 1; index < value_.type.lanes(); ++index) sum = sum + lane(index);
    return sum;
  }

 private:
  spirv::Module* module_;
  spirv::Value value_;
};

}  // namespace ocl2spv::builtins
