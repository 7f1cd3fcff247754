#include "vulkan_driver/calls.h"
#include "vulkan_driver/memory.h"

namespace ocl2spv::vulkan {
namespace {

void checkHostPointer(cl_mem_flags flags, const void* host) {
  require((flags & CL_MEM_USE_HOST_PTR) == 0, CL_INVALID_OPERATION);
  require(((flags & CL_MEM_COPY_HOST_PTR) != 0) == (host != nullptr), CL_INVALID_HOST_PTR);
}

cl_mem createBuffer(cl_context, cl_mem_flags flags, std::size_t size, void* host) {
  require(size != 0, CL_INVALID_BUFFER_SIZE);
  checkHostPointer(flags, host);
  const auto buffer = std::make_shared<Buffer>(size);
  if (host != nullptr) std::memcpy(buffer->bytes.data(), host, size);
  return newHandle<cl_mem>(std::make_shared<Memory>(Memory{buffer}));
}

char* bytesOf(cl_mem handle, std::size_t offset, std::size_t size) {
  const std::shared_ptr<Buffer> buffer = contentsOf<Memory>(handle)->buffer;
  require(buffer != nullptr, CL_INVALID_MEM_OBJECT);
  require(offset <= buffer->bytes.size() && size <= buffer->bytes.size() - offset, CL_INVALID_VALUE);
  return buffer->bytes.data() + offset;
}

void enqueueReadBuffer(cl_command_queue, cl_mem buffer, cl_bool, std::size_t offset, std::size_t size, void* host,
                       cl_uint waits, const cl_event*, cl_event* event) {
  refuseEvents(waits, event);
  std::memcpy(host, bytesOf(buffer, offset, size), size);
}

void enqueueFillBuffer(cl_command_queue, cl_mem buffer, const void* pattern, std::size_t step, std::size_t offset,
                       std::size_t size, cl_uint waits, const cl_event*, cl_event* event) {
  refuseEvents(waits, event);
  require(step != 0 && size % step == 0, CL_INVALID_VALUE);
  char* bytes = bytesOf(buffer, offset, size);
  for (std::size_t at = 0; at < size; at += step) std::memcpy(bytes + at, pattern, step);
}

cl_mem createImageObject(cl_context, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape,
                         void* host) {
  checkHostPointer(flags, host);
  require(shape->image_row_pitch == 0 && shape->image_slice_pitch == 0, CL_INVALID_OPERATION);
  const auto image = std::make_shared<Memory>(
      makeImage(*format, *shape, shape->buffer != nullptr ? contentsOf<Memory>(shape->buffer)->buffer : nullptr));
  if (host != nullptr) writeImage(*image, std::array<std::size_t, 3>{}.data(), image->extent.data(), host);
  return newHandle<cl_mem>(image);
}

template <class Host, void (*Copy)(const Memory&, const std::size_t*, const std::size_t*, Host*)>
void enqueueImageCopy(cl_command_queue, cl_mem image, cl_bool, const std::size_t* origin, const std::size_t* region,
                      std::size_t rowPitch, std::size_t slicePitch, Host* host, cl_uint waits, const cl_event*,
                      cl_event* event) {
  refuseEvents(waits, event);
  require(rowPitch == 0 && slicePitch == 0, CL_INVALID_OPERATION);
  Copy(*contentsOf<Memory>(image), origin, region, host);
}

/// A cl_sampler holds only its CLK_* bits.
cl_sampler createSampler(cl_context, const cl_sampler_properties* properties) {
  bool isNormalized = true;
  bool isLinear = false;
  cl_sampler_properties addressing = CL_ADDRESS_CLAMP;
  for (; properties != nullptr && properties[0] != 0; properties += 2) {
    switch (properties[0]) {
      case CL_SAMPLER_NORMALIZED_COORDS: isNormalized = properties[1] != CL_FALSE; break;
      case CL_SAMPLER_ADDRESSING_MODE: addressing = properties[1]; break;
      case CL_SAMPLER_FILTER_MODE: isLinear = properties[1] == CL_FILTER_LINEAR; break;
      default: throw Refusal{CL_INVALID_VALUE};
    }
  }
  require(addressing >= CL_ADDRESS_NONE && addressing <= CL_ADDRESS_MIRRORED_REPEAT, CL_INVALID_VALUE);
  return newHandle<cl_sampler>(std::make_shared<std::uint32_t>((isNormalized ? kNormalizedBit : 0) |
                                                               (addressing - CL_ADDRESS_NONE) << kAddressingShift |
                                                               (isLinear ? kLinearBit : kNearestBit)));
}

}  // namespace

void addMemoryCalls(cl_icd_dispatch& table) {
  table.clCreateBuffer = Entry<createBuffer>::call;
  table.clEnqueueReadBuffer = Entry<enqueueReadBuffer>::call;
  table.clEnqueueFillBuffer = Entry<enqueueFillBuffer>::call;
  table.clCreateImage = Entry<createImageObject>::call;
  table.clEnqueueReadImage = Entry<enqueueImageCopy<void, readImage>>::call;
  table.clEnqueueWriteImage = Entry<enqueueImageCopy<const void, writeImage>>::call;
  table.clRetainMemObject = Entry<retain<cl_mem>>::call;
  table.clReleaseMemObject = Entry<release<cl_mem>>::call;
  table.clCreateSamplerWithProperties = Entry<createSampler>::call;
  table.clRetainSampler = Entry<retain<cl_sampler>>::call;
  table.clReleaseSampler = Entry<release<cl_sampler>>::call;
}

}  // namespace ocl2spv::vulkan
