#include "target/features.h"

#include <algorithm>
#include <array>

namespace ocl2spv::target {
namespace {

using enum Environment;
using Capability = spv::Capability;

/// What OpenCL 2.0 brought and 3.0 made optional.
constexpr Feature coreInOpenCl2(std::string_view name, std::string_view alias = {}, Environment since = OpenCL20) {
  return {.name = name, .alias = alias, .since = since, .coreFrom = OpenCL20, .coreUntil = OpenCL22};
}

constexpr auto kFeatures = std::to_array<Feature>({
    {.name = "__opencl_c_int64", .alias = "cles_khr_int64"},
    {.name = "cl_khr_fp16", .alias = "__opencl_c_fp16"},
    {.name = "cl_khr_fp64", .alias = "__opencl_c_fp64"},
    coreInOpenCl2("__opencl_c_generic_address_space"),
    coreInOpenCl2("__opencl_c_program_scope_global_variables"),
    coreInOpenCl2("__opencl_c_pipes"),
    coreInOpenCl2("__opencl_c_device_enqueue"),

    {.name = "__opencl_c_images"},
    coreInOpenCl2("__opencl_c_read_write_images"),
    coreInOpenCl2("cl_khr_3d_image_writes", "__opencl_c_3d_image_writes", OpenCL12),
    coreInOpenCl2("cl_khr_depth_images", {}, OpenCL12),
    {.name = "cl_khr_gl_msaa_sharing"},
    {.name = "cl_khr_mipmap_image"},
    {.name = "cl_khr_mipmap_image_writes"},

    coreInOpenCl2("__opencl_c_atomic_order_acq_rel"),
    coreInOpenCl2("__opencl_c_atomic_order_seq_cst"),
    coreInOpenCl2("__opencl_c_atomic_scope_device"),
    coreInOpenCl2("__opencl_c_atomic_scope_all_devices"),
    {.name = "cl_khr_int64_base_atomics"},
    {.name = "cl_khr_int64_extended_atomics"},
    {.name = "cl_ext_float_atomics"},

    coreInOpenCl2("__opencl_c_work_group_collective_functions"),
    {.name = "cl_khr_work_group_uniform_arithmetic", .since = OpenCL20},
    {.name = "cl_khr_subgroups",
     .alias = "__opencl_c_subgroups",
     .since = OpenCL20,
     .coreFrom = OpenCL21,
     .coreUntil = OpenCL22},
    {.name = "cl_khr_subgroup_extended_types", .since = OpenCL20, .coreFrom = OpenCL31},
    {.name = "cl_khr_subgroup_non_uniform_vote", .since = OpenCL20},
    {.name = "cl_khr_subgroup_ballot", .since = OpenCL20},
    {.name = "cl_khr_subgroup_non_uniform_arithmetic", .since = OpenCL20},
    {.name = "cl_khr_subgroup_shuffle", .since = OpenCL20, .coreFrom = OpenCL31},
    {.name = "cl_khr_subgroup_shuffle_relative", .since = OpenCL20, .coreFrom = OpenCL31},
    {.name = "cl_khr_subgroup_clustered_reduce", .since = OpenCL20},
    {.name = "cl_khr_subgroup_rotate", .since = OpenCL20, .coreFrom = OpenCL31},
    {.name = "cl_khr_subgroup_named_barrier", .since = OpenCL22},
    {.name = "cl_intel_subgroups"},
    {.name = "cl_intel_subgroups_char"},
    {.name = "cl_intel_subgroups_short"},
    {.name = "cl_intel_subgroups_long"},
    {.name = "cl_intel_subgroup_local_block_io"},
    {.name = "cl_intel_media_block_io", .alias = "cl_intel_spirv_media_block_io"},

    {.name = "cl_khr_extended_bit_ops", .coreFrom = OpenCL31},
    {.name = "cl_khr_integer_dot_product", .coreFrom = OpenCL31},
    {.name = "cl_khr_expect_assume"},
    {.name = "cl_khr_kernel_clock"},
    {.name = "cl_khr_spirv_extended_debug_info"},
    {.name = "cl_khr_spirv_linkonce_odr"},
    {.name = "cl_khr_spirv_no_integer_wrap_decoration"},
});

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

std::span<const Feature> knownFeatures() { return kFeatures; }

const Feature* findFeature(std::string_view name) {
  if (name.empty()) return nullptr;
  const auto* found =
      std::ranges::find_if(kFeatures, [&](const Feature& row) { return row.name == name || row.alias == name; });
  return found != kFeatures.end() ? found : nullptr;
}

std::span<const CapabilityFacts> knownCapabilities() { return kCapabilities; }

const CapabilityFacts* findCapability(spv::Capability capability) {
  const auto* found = std::ranges::find(kCapabilities, capability, &CapabilityFacts::capability);
  return found != kCapabilities.end() ? found : nullptr;
}

std::string_view featureOfSpirvExtension(std::string_view extension) {
  if (extension.empty()) return {};
  // These two bring no capability.
  if (extension == "SPV_KHR_linkonce_odr") return "cl_khr_spirv_linkonce_odr";
  if (extension == "SPV_KHR_no_integer_wrap_decoration") return "cl_khr_spirv_no_integer_wrap_decoration";
  const auto* found = std::ranges::find(kCapabilities, extension, &CapabilityFacts::spirvExtension);
  return found != kCapabilities.end() ? found->feature : std::string_view();
}

}  // namespace ocl2spv::target
