// The metadata in which SYCL and llvm-spirv's reader ask for SPIR-V's decorations.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace ocl2spv {

inline constexpr llvm::StringLiteral kDecorationsKind = "spirv.Decorations";
/// On a function: one such list for each parameter.
inline constexpr llvm::StringLiteral kParameterDecorationsKind = "spirv.ParameterDecorations";

}  // namespace ocl2spv
