#include "builtins/objects/media_blocks.h"

#include <algorithm>
#include <vector>

namespace ocl2spv::builtins::media_blocks {

spirv::Value imageFirst(Call& call, spv::Op opcode) {
  std::vector<spirv::Operand> operands = arguments(call);
  std::ranges::rotate(operands, operands.end() - 1);
  return objects::emitForCall(call, opcode, operands);
}

bool suitsImage(const Declaration& declaration) {
  const spirv::ImageShape& shape =
      std::ranges::find(declaration.parameters, OpTypeImage, &spirv::Type::opcode)->image();
  const auto forbidden = declaration.result.isVoid() ? spv::AccessQualifier::ReadOnly : spv::AccessQualifier::WriteOnly;
  return shape.dimension == spv::Dim::Dim2D && !shape.depth && !shape.arrayed && !shape.multisampled &&
         shape.access != forbidden;
}

}  // namespace ocl2spv::builtins::media_blocks
