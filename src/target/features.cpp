#include "target/features.h"

#include <algorithm>
#include <array>

namespace ocl2spv::target {
namespace {

using Capability = spv::Capability;

// Spelt once, so that a row's name cannot differ from its number.
#define CAPABILITY(enumerant) .capability = Capability::enumerant, .name = #enumerant

constexpr auto kCapabilities = std::to_array<CapabilityFacts>({
    {CAPABILITY(Addresses)},
    {CAPABILITY(Kernel)},
    {CAPABILITY(Linkage)},
    {CAPABILITY(Vector16)},
    {CAPABILITY(Float16Buffer)},
    {CAPABILITY(Int8)},
    {CAPABILITY(Int16)},
    {CAPABILITY(Int64), .feature = "__opencl_c_int64"},
    {CAPABILITY(Float16), .feature = "cl_khr_fp16"},
    {CAPABILITY(Float64), .feature = "cl_khr_fp64"},
    {CAPABILITY(Int64Atomics), .feature = "cl_khr_int64_base_atomics"},
    {CAPABILITY(GenericPointer), .feature = "__opencl_c_generic_address_space"},
    {CAPABILITY(Pipes), .feature = "__opencl_c_pipes"},
    {CAPABILITY(PipeStorage), .feature = "__opencl_c_pipes", .version = versionWord(1, 1)},
    {CAPABILITY(DeviceEnqueue), .feature = "__opencl_c_device_enqueue"},
    {CAPABILITY(ImageBasic), .feature = "__opencl_c_images"},
    {CAPABILITY(LiteralSampler), .feature = "__opencl_c_images"},
    {CAPABILITY(Sampled1D), .feature = "__opencl_c_images"},
    {CAPABILITY(Image1D), .feature = "__opencl_c_images"},
    {CAPABILITY(SampledBuffer), .feature = "__opencl_c_images"},
    {CAPABILITY(ImageBuffer), .feature = "__opencl_c_images"},
    {CAPABILITY(ImageReadWrite), .feature = "__opencl_c_read_write_images"},
    {CAPABILITY(ImageMipmap), .feature = "cl_khr_mipmap_image_writes"},
    {CAPABILITY(Groups), .feature = "__opencl_c_work_group_collective_functions", .otherFeature = "cl_khr_subgroups"},
    {CAPABILITY(SubgroupDispatch), .feature = "cl_khr_subgroups", .version = versionWord(1, 1)},
    {CAPABILITY(NamedBarrier), .feature = "cl_khr_subgroup_named_barrier", .version = versionWord(1, 1)},
    {CAPABILITY(GroupNonUniform), .feature = "cl_khr_subgroup_non_uniform_vote", .otherFeature = "cl_khr_subgroups",
     .version = versionWord(1, 3)},
    {CAPABILITY(GroupNonUniformVote), .feature = "cl_khr_subgroup_non_uniform_vote", .version = versionWord(1, 3)},
    {CAPABILITY(GroupNonUniformArithmetic), .feature = "cl_khr_subgroup_non_uniform_arithmetic",
     .version = versionWord(1, 3)},
    {CAPABILITY(GroupNonUniformBallot), .feature = "cl_khr_subgroup_ballot", .version = versionWord(1, 3)},
    {CAPABILITY(GroupNonUniformShuffle), .feature = "cl_khr_subgroup_shuffle", .version = versionWord(1, 3)},
    {CAPABILITY(GroupNonUniformShuffleRelative), .feature = "cl_khr_subgroup_shuffle_relative",
     .version = versionWord(1, 3)},
    {CAPABILITY(GroupNonUniformClustered), .feature = "cl_khr_subgroup_clustered_reduce", .version = versionWord(1, 3)},
    {CAPABILITY(GroupNonUniformRotateKHR), .feature = "cl_khr_subgroup_rotate",
     .spirvExtension = "SPV_KHR_subgroup_rotate", .version = versionWord(1, 3)},
    {CAPABILITY(GroupUniformArithmeticKHR), .feature = "cl_khr_work_group_uniform_arithmetic",
     .spirvExtension = "SPV_KHR_uniform_group_instructions"},
    {CAPABILITY(BitInstructions), .feature = "cl_khr_extended_bit_ops", .spirvExtension = "SPV_KHR_bit_instructions"},
    {CAPABILITY(DotProduct), .feature = "cl_khr_integer_dot_product", .spirvExtension = "SPV_KHR_integer_dot_product"},
    {CAPABILITY(DotProductInputAll), .feature = "cl_khr_integer_dot_product",
     .spirvExtension = "SPV_KHR_integer_dot_product"},
    {CAPABILITY(DotProductInput4x8Bit), .feature = "cl_khr_integer_dot_product",
     .spirvExtension = "SPV_KHR_integer_dot_product", .parts = {"__opencl_c_integer_dot_product_input_4x8bit"}},
    {CAPABILITY(DotProductInput4x8BitPacked), .feature = "cl_khr_integer_dot_product",
     .spirvExtension = "SPV_KHR_integer_dot_product", .parts = {"__opencl_c_integer_dot_product_input_4x8bit_packed"}},
    {CAPABILITY(ExpectAssumeKHR), .feature = "cl_khr_expect_assume", .spirvExtension = "SPV_KHR_expect_assume"},
    {CAPABILITY(ShaderClockKHR), .feature = "cl_khr_kernel_clock", .spirvExtension = "SPV_KHR_shader_clock"},
    {CAPABILITY(AtomicFloat16AddEXT), .feature = "cl_ext_float_atomics",
     .spirvExtension = "SPV_EXT_shader_atomic_float16_add",
     .parts = {"__opencl_c_ext_fp16_global_atomic_add", "__opencl_c_ext_fp16_local_atomic_add"}},
    {CAPABILITY(AtomicFloat32AddEXT), .feature = "cl_ext_float_atomics",
     .spirvExtension = "SPV_EXT_shader_atomic_float_add",
     .parts = {"__opencl_c_ext_fp32_global_atomic_add", "__opencl_c_ext_fp32_local_atomic_add"}},
    {CAPABILITY(AtomicFloat64AddEXT), .feature = "cl_ext_float_atomics",
     .spirvExtension = "SPV_EXT_shader_atomic_float_add",
     .parts = {"__opencl_c_ext_fp64_global_atomic_add", "__opencl_c_ext_fp64_local_atomic_add"}},
    {CAPABILITY(AtomicFloat16MinMaxEXT), .feature = "cl_ext_float_atomics",
     .spirvExtension = "SPV_EXT_shader_atomic_float_min_max",
     .parts = {"__opencl_c_ext_fp16_global_atomic_min_max", "__opencl_c_ext_fp16_local_atomic_min_max"}},
    {CAPABILITY(AtomicFloat32MinMaxEXT), .feature = "cl_ext_float_atomics",
     .spirvExtension = "SPV_EXT_shader_atomic_float_min_max",
     .parts = {"__opencl_c_ext_fp32_global_atomic_min_max", "__opencl_c_ext_fp32_local_atomic_min_max"}},
    {CAPABILITY(AtomicFloat64MinMaxEXT), .feature = "cl_ext_float_atomics",
     .spirvExtension = "SPV_EXT_shader_atomic_float_min_max",
     .parts = {"__opencl_c_ext_fp64_global_atomic_min_max", "__opencl_c_ext_fp64_local_atomic_min_max"}},
    {CAPABILITY(SubgroupShuffleINTEL), .feature = "cl_intel_subgroups", .spirvExtension = "SPV_INTEL_subgroups"},
    {CAPABILITY(SubgroupBufferBlockIOINTEL), .feature = "cl_intel_subgroups", .spirvExtension = "SPV_INTEL_subgroups"},
    {CAPABILITY(SubgroupImageBlockIOINTEL), .feature = "cl_intel_subgroups", .spirvExtension = "SPV_INTEL_subgroups"},
    {CAPABILITY(SubgroupImageMediaBlockIOINTEL), .feature = "cl_intel_media_block_io",
     .spirvExtension = "SPV_INTEL_media_block_io"},
});

#undef CAPABILITY

}  // namespace

std::vector<std::string> floatAtomicParts(unsigned width, spv::StorageClass storage, std::string_view operation) {
  const auto partFor = [&](const char* memory) {
    return std::string(kFloatAtomicParts).append(std::to_string(width)).append(memory).append(operation);
  };
  std::vector<std::string> parts;
  if (storage != spv::StorageClass::Workgroup) parts.push_back(partFor("_global_atomic_"));
  if (storage != spv::StorageClass::CrossWorkgroup) parts.push_back(partFor("_local_atomic_"));
  return parts;
}

std::string clockPart(spv::Scope scope) {
  const char* group = scope == spv::Scope::Workgroup ? "work_group" : "sub_group";
  return std::string(kClockParts) + (scope == spv::Scope::Device ? "device" : group);
}

std::span<const CapabilityFacts> knownCapabilities() { return kCapabilities; }

const CapabilityFacts* findCapability(spv::Capability capability) {
  const auto* found = std::ranges::find(kCapabilities, capability, &CapabilityFacts::capability);
  return found != kCapabilities.end() ? found : nullptr;
}

}  // namespace ocl2spv::target
