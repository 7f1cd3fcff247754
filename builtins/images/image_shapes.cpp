#include "builtins/images/image_shapes.h"

namespace ocl2spv::builtins::images {

spirv::Value imageArgument(Call& call) {
  const spirv::Value image = call.argument(0);
  const target::Rules& rules = call.module().rules();
  if (image.type.image().depth) rules.checkOpenClFeature("cl_khr_depth_images");
  if (image.type.image().multisampled) rules.checkOpenClFeature("cl_khr_gl_msaa_sharing");
  return image;
}

void checkLevel(const Call& call, std::size_t index) {
  if (call.constantArgument(index) != 0U) call.module().rules().checkOpenClFeature("cl_khr_mipmap_image");
}

}  // namespace ocl2spv::builtins::images
