#pragma once

#include <llvm/ADT/APFloat.h>
#include <llvm/IR/Type.h>

#include <cstdint>

#include "passes/job.h"

namespace ocl2spv::passes::legalize {

/// The fields of half, bfloat, float or double: from the top, a sign, a biased exponent and a fraction.
struct FloatFormat {
  /// Takes a scalar or a vector, and refuses other formats.
  explicit FloatFormat(const Type* type) : bits(type->getScalarSizeInBits()) {
    const Type* scalar = type->getScalarType();
    if (!scalar->is16bitFPTy() && !scalar->isFloatTy() && !scalar->isDoubleTy()) {
      throw Refusal(Code::UnsupportedConstruct, "SPIR-V for OpenCL has no type " + spelling(scalar));
    }
    fractionBits = llvm::APFloat::semanticsPrecision(scalar->getFltSemantics()) - 1;
    bias = llvm::APFloat::semanticsMaxExponent(scalar->getFltSemantics());
  }

  // Bit patterns.
  [[nodiscard]] std::uint64_t sign() const { return std::uint64_t{1} << (bits - 1); }
  [[nodiscard]] std::uint64_t smallestNormal() const { return std::uint64_t{1} << fractionBits; }
  [[nodiscard]] std::uint64_t infinity() const { return sign() - smallestNormal(); }
  [[nodiscard]] std::uint64_t firstQuietNan() const { return infinity() + smallestNormal() / 2; }

  unsigned bits;
  unsigned fractionBits = 0;
  unsigned bias = 0;
};

}  // namespace ocl2spv::passes::legalize
