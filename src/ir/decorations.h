// The metadata in which SYCL and llvm-spirv's reader ask for SPIR-V's decorations.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <optional>

#include "ir/names.h"
#include "spirv/section.h"

namespace ocl2spv::ir {

inline constexpr llvm::StringLiteral kDecorationsKind = "spirv.Decorations";
/// On a function: one such list for each parameter.
inline constexpr llvm::StringLiteral kParameterDecorationsKind = "spirv.ParameterDecorations";

/// A decoration's number, and its literals.
using DecorationWords = llvm::SmallVector<std::uint32_t, 3>;

/// Looks the kind up by name only if there is any metadata.
inline bool isDecorated(const Instruction& instruction) {
  return instruction.hasMetadataOtherThanDebugLoc() && instruction.hasMetadata(kDecorationsKind);
}

void decorate(Instruction& instruction, llvm::ArrayRef<DecorationWords> decorations);

struct RequestedDecoration {
  spv::Decoration decoration;
  llvm::SmallVector<spirv::Operand, 2> literals;
  llvm::StringRef text;
};

/// `list` holds nodes of a decoration's number and its operands. Leaves out the hints that do not suit `source`, and
/// refuses anything else that does not.
llvm::SmallVector<RequestedDecoration, 2> requestedDecorations(const llvm::MDNode* list, const Value& source);

bool isWrapHint(spv::Decoration decoration);
bool isCacheControl(spv::Decoration decoration);
bool isHostAccess(spv::Decoration decoration);

/// How a conversion is to be made.
struct Manner {
  bool saturates = false;
  std::optional<spv::FPRoundingMode> rounding;
};
Manner mannerOf(const Instruction& conversion);

}  // namespace ocl2spv::ir
