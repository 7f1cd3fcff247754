// How !spirv.Decorations says that a conversion is made.
#pragma once

#include <llvm/IR/Instruction.h>
#include <spirv/unified1/spirv.hpp11>

#include <optional>

#include "support/decoration_metadata.h"

namespace ocl2spv::legalize {

struct Manner {
  bool saturates = false;
  std::optional<spv::FPRoundingMode> rounding;
};

/// The audit has checked the list's form.
inline Manner mannerOf(const llvm::Instruction& conversion) {
  Manner manner;
  const llvm::MDNode* decorations = conversion.getMetadata(kDecorationsKind);
  if (decorations == nullptr) return manner;
  for (const llvm::Metadata* entry : decorations->operands()) {
    const auto number = [&](unsigned index) {
      return llvm::mdconst::extract<llvm::ConstantInt>(llvm::cast<llvm::MDNode>(entry)->getOperand(index))
          ->getZExtValue();
    };
    const auto decoration = static_cast<spv::Decoration>(number(0));
    if (decoration == spv::Decoration::SaturatedConversion) manner.saturates = true;
    if (decoration == spv::Decoration::FPRoundingMode && !manner.rounding)
      manner.rounding = static_cast<spv::FPRoundingMode>(number(1));
  }
  return manner;
}

}  // namespace ocl2spv::legalize
