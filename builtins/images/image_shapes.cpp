#include "builtins/images/image_shapes.h"

namespace ocl2spv::builtins::images {

void checkLevel(const Call& call, std::size_t index) {
  if (call.constantArgument(index) != 0U) call.module().rules().checkOpenClFeature("cl_khr_mipmap_image");
}

}  // namespace ocl2spv::builtins::images
