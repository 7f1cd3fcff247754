#include "builtins/images/media_blocks.h"

#include <algorithm>

namespace ocl2spv::builtins::media_blocks {

bool suitsImage(const Declaration& declaration) {
  const spirv::ImageShape& shape =
      std::ranges::find(declaration.parameters, OpTypeImage, &spirv::Type::opcode)->image();
  const auto forbidden = declaration.result.isVoid() ? spv::AccessQualifier::ReadOnly : spv::AccessQualifier::WriteOnly;
  return shape.dimension == spv::Dim::Dim2D && !shape.depth && !shape.arrayed && !shape.multisampled &&
         shape.access != forbidden;
}

}  // namespace ocl2spv::builtins::media_blocks
