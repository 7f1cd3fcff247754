#include "images.h"

namespace ocl2spv::test {

std::vector<ImageKind> imageKinds() {
  std::vector<ImageKind> kinds{
      {"image1d_t", CL_MEM_OBJECT_IMAGE1D, {24, 1, 1}, "", "i", "0.5f"},
      {"image1d_buffer_t", CL_MEM_OBJECT_IMAGE1D_BUFFER, {24, 1, 1}, "", "i", ""},
      {"image1d_array_t", CL_MEM_OBJECT_IMAGE1D_ARRAY, {6, 4, 1}, "2", "i % 6, i / 6", "0.5f, 0"},
      {"image2d_t", CL_MEM_OBJECT_IMAGE2D, {8, 3, 1}, "2", "i % 8, i / 8", "0.5f"},
      {"image2d_array_t",
       CL_MEM_OBJECT_IMAGE2D_ARRAY,
       {4, 3, 2},
       "4",
       "i % 4, i / 4 % 3, i / 12, 0",
       "0.5f, 0.5f, 0, 0"},
      {"image3d_t", CL_MEM_OBJECT_IMAGE3D, {2, 3, 4}, "4", "i % 2, i / 2 % 3, i / 6, 0", "0.5f"},
  };
  if (!Device::current().has("cl_khr_depth_images")) return kinds;
  for (ImageKind kind : {kinds[3], kinds[4]}) {
    kind.type.insert(kind.type.size() - 2, "_depth");
    kind.isDepth = true;
    kinds.push_back(kind);
  }
  return kinds;
}

Image::Image(const ImageKind& kind, cl_channel_type channel, std::string_view texels)
    : extents_(kind.extents), size_(texels.size()) {
  const Device& device = Device::current();
  cl_int status = CL_SUCCESS;
  cl_image_desc description{};
  description.image_type = kind.object;
  description.image_width = extents_[0];
  description.image_height = extents_[1];
  description.image_depth = extents_[2];
  description.image_array_size = extents_[kind.object == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2];
  if (kind.object == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    description.buffer = clCreateBuffer(device.context(), CL_MEM_READ_WRITE, size_, nullptr, &status);
    check(status, "clCreateBuffer");
    buffer_ = {description.buffer, clReleaseMemObject};
  }
  const cl_image_format format{static_cast<cl_channel_order>(kind.isDepth ? CL_DEPTH : CL_RGBA), channel};
  cl_mem image = clCreateImage(device.context(), CL_MEM_READ_WRITE, &format, &description, nullptr, &status);
  check(status, "clCreateImage " + kind.type);
  image_ = {image, clReleaseMemObject};
  const std::array<std::size_t, 3> origin{};
  check(clEnqueueWriteImage(device.queue(), image, CL_TRUE, origin.data(), extents_.data(), 0, 0, texels.data(), 0,
                            nullptr, nullptr),
        "clEnqueueWriteImage");
}

std::string Image::texels() const {
  std::string bytes(size_, '\0');
  const std::array<std::size_t, 3> origin{};
  check(clEnqueueReadImage(Device::current().queue(), image_.get(), CL_TRUE, origin.data(), extents_.data(), 0, 0,
                           bytes.data(), 0, nullptr, nullptr),
        "clEnqueueReadImage");
  return bytes;
}

}  // namespace ocl2spv::test
