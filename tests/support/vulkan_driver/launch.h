// Running a kernel.
#pragma once

#include "vulkan_driver/memory.h"
#include "vulkan_driver/pipelines.h"

namespace ocl2spv::vulkan {

/// A program that has been built.
struct Executable {
  Executable(std::span<const std::uint32_t> words, Specialization chosen);

  Shader shader;
  Specialization constants;
  std::optional<Buffer> data;
  std::optional<Buffer> printed;
  std::map<std::string, Pipelines> pipelines;  ///< By kernel, once one has been asked for.
};

/// Only the field for the argument's kind counts.
struct ArgumentValue {
  bool isSet = false;
  std::string bytes;
  std::shared_ptr<Memory> memory;  ///< None is the null pointer.
  std::uint64_t localBytes = 0;
  std::uint32_t samplerBits = 0;
};

struct Range {
  std::uint32_t dimensions = 1;
  Triple offset{0, 0, 0};
  Triple global{1, 1, 1};
  Triple local{1, 1, 1};
};

/// Runs the kernel to its end, and prints what it has printed.
void launch(const Executable& program, Pipelines& pipelines, std::span<const ArgumentValue> arguments,
            const Range& range);

}  // namespace ocl2spv::vulkan
