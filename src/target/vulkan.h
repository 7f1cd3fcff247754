// What a Vulkan device can have, in the names of OpenCL's features.
#pragma once

#include <optional>

#include "target/known_names.h"

namespace ocl2spv::target {

/// Whether the module is a compute shader. Throws a Refusal if the environment and the device disagree on that.
bool isForVulkan(const Target& target);

bool canBeOnVulkan(const FeatureFacts& feature);
/// The feature that grants the capability, which is empty if every device has it. None if Vulkan cannot have it.
std::optional<Feature> vulkanFeatureFor(spv::Capability capability);

/// A device with all that Vulkan can have.
DeviceProfile fullVulkanDevice(Environment environment);

}  // namespace ocl2spv::target
