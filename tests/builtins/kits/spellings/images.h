// Images on the runtime, and the kinds of them that the tests go through.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "harness/runtime.h"

namespace ocl2spv::test {

inline constexpr std::size_t kTexels = 24;

/// Each kind has kTexels texels, in extents that all differ.
struct ImageKind {
  std::string type;  ///< In OpenCL C.
  cl_mem_object_type object;
  std::array<std::size_t, 3> extents;  ///< In the order of a coordinate's lanes.
  std::string lanes;                   ///< Those of a coordinate, as a type's suffix.
  std::string coordinate;              ///< The lanes for texel number `i`.
  std::string centre;                  ///< What leads from there to the texel's centre.
  bool isDepth = false;
};

/// Those that the device has.
std::vector<ImageKind> imageKinds();

class Image {
 public:
  Image(const ImageKind& kind, cl_channel_type channel, std::string_view texels);

  [[nodiscard]] Argument argument() const { return scalar(image_.get()); }
  [[nodiscard]] std::string texels() const;

 private:
  std::array<std::size_t, 3> extents_;
  std::size_t size_;
  Owned<cl_mem> buffer_;
  Owned<cl_mem> image_;
};

}  // namespace ocl2spv::test
