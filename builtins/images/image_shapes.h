// What follows from an image's type.
#pragma once

#include <cstddef>

#include "builtins/registry/call.h"

namespace ocl2spv::builtins::images {

/// The dimensions of one layer.
constexpr unsigned planeDimensions(const spirv::ImageShape& shape) {
  if (shape.dimension == spv::Dim::Dim3D) return 3;
  return shape.dimension == spv::Dim::Dim2D ? 2 : 1;
}

/// The lanes of a size: those of a layer, and then the number of layers.
constexpr unsigned sizeLanes(const spirv::ImageShape& shape) {
  return planeDimensions(shape) + (shape.arrayed ? 1 : 0);
}

/// OpenCL passes four lanes where three are needed.
constexpr unsigned padded(unsigned lanes) { return lanes == 3 ? 4 : lanes; }

constexpr bool hasLevels(const spirv::ImageShape& shape) {
  return shape.dimension != spv::Dim::Buffer && !shape.multisampled;
}

/// Throws MissingFeature unless the target has mipmaps or the argument is known to name level 0.
void checkLevel(const Call& call, std::size_t index);

}  // namespace ocl2spv::builtins::images
