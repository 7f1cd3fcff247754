#include "target/vulkan.h"

#include "support/refusal.h"

namespace ocl2spv::target {
namespace {

constexpr auto kPossibleOnVulkan = std::to_array<Feature>({
    "__opencl_c_int64",
    "cl_khr_fp16",
    "cl_khr_fp64",
    "__opencl_c_program_scope_global_variables",
    "__opencl_c_images",
    "__opencl_c_read_write_images",
    "cl_khr_3d_image_writes",
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_device",
    "cl_khr_int64_base_atomics",
    "cl_khr_int64_extended_atomics",
    "cl_khr_subgroups",
    "cl_khr_subgroup_extended_types",
    "cl_khr_subgroup_non_uniform_vote",
    "cl_khr_subgroup_ballot",
    "cl_khr_subgroup_non_uniform_arithmetic",
    "cl_khr_subgroup_shuffle",
    "cl_khr_subgroup_shuffle_relative",
    "cl_khr_subgroup_clustered_reduce",
});

struct VulkanGrant {
  spv::Capability capability;
  Feature feature;
};

constexpr auto kVulkanGrants = [] {
  using enum spv::Capability;
  return std::to_array<VulkanGrant>({
      {Shader, {}},
      {PhysicalStorageBufferAddresses, {}},
      {VulkanMemoryModel, {}},
      {Int8, {}},
      {Int16, {}},
      {Int64, {}},
      {Float64, "cl_khr_fp64"},
      {Int64Atomics, "cl_khr_int64_base_atomics"},
      {ImageQuery, "__opencl_c_images"},
      {Sampled1D, "__opencl_c_images"},
      {Image1D, "__opencl_c_images"},
      {SampledBuffer, "__opencl_c_images"},
      {ImageBuffer, "__opencl_c_images"},
      {StorageImageWriteWithoutFormat, "__opencl_c_images"},
      {StorageImageReadWithoutFormat, "__opencl_c_read_write_images"},
      // Its instructions are written as those of the next three.
      {Groups, "cl_khr_subgroups"},
      {GroupNonUniformArithmetic, "cl_khr_subgroups"},
      {GroupNonUniformBallot, "cl_khr_subgroups"},
      {GroupNonUniformVote, "cl_khr_subgroups"},
      {GroupNonUniform, "cl_khr_subgroups"},
      {GroupNonUniformShuffle, "cl_khr_subgroup_shuffle"},
      {GroupNonUniformShuffleRelative, "cl_khr_subgroup_shuffle_relative"},
      {GroupNonUniformClustered, "cl_khr_subgroup_clustered_reduce"},
      // A device states these for each width, in DeviceProfile::floatControls.
      {SignedZeroInfNanPreserve, {}},
      {RoundingModeRTE, {}},
      {DenormPreserve, {}},
      {DenormFlushToZero, {}},
  });
}();

}  // namespace

bool isForVulkan(const Target& target) {
  if (!target.device) return isVulkan(target.environment);
  const Environment own = target.device->environment;
  if (target.environment != Environment::Any && isVulkan(target.environment) != isVulkan(own)) {
    throw Refusal(Code::InvalidOption, "the environment " + std::string(name(target.environment)) +
                                           " does not go with the profile of a device for " + std::string(name(own)));
  }
  return isVulkan(own);
}

bool canBeOnVulkan(const FeatureFacts& feature) {
  return std::ranges::count(kPossibleOnVulkan, feature.name, &Feature::name) != 0;
}

std::optional<Feature> vulkanFeatureFor(spv::Capability capability) {
  const auto* row = std::ranges::find(kVulkanGrants, capability, &VulkanGrant::capability);
  return row != kVulkanGrants.end() ? std::optional(row->feature) : std::nullopt;
}

DeviceProfile fullVulkanDevice(Environment environment) {
  DeviceProfile device{.environment = environment,
                       .addressBits = 64,
                       .extensions = {"cl_khr_byte_addressable_store", "cl_khr_global_int32_base_atomics",
                                      "cl_khr_global_int32_extended_atomics", "cl_khr_local_int32_base_atomics",
                                      "cl_khr_local_int32_extended_atomics"},
                       .features = {"__opencl_c_subgroups"},
                       .fenceCapabilities = {"relaxed", "acq_rel", "work_group", "device"}};
  for (const Feature feature : kPossibleOnVulkan)
    (feature.name().starts_with("__") ? device.features : device.extensions).emplace_back(feature.name());
  return device;
}

}  // namespace ocl2spv::target
