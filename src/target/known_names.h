// OpenCL's features and SPIR-V's extensions as types. A literal converts to one only if it is listed here.
#pragma once

#include <ocl2spv/target.hpp>
#include <spirv/unified1/spirv.hpp11>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ocl2spv::target {

/// An OpenCL extension or optional feature that asks something of the device.
struct FeatureFacts {
  std::string_view name;
  std::string_view alias;  ///< Another name under which devices list it.
  /// Capabilities of core SPIR-V. A message names the first feature that grants one.
  std::array<std::optional<spv::Capability>, 6> grants;
  Environment since = Environment::OpenCL12;  ///< The first version whose devices can have it.
  /// The versions whose devices all have it, listed or not; Any for none.
  Environment coreFrom = Environment::Any;
  Environment coreUntil = Environment::OpenCL31;
  bool isPart = false;  ///< Of an extension; Rules::checkPart judges it.

  [[nodiscard]] bool isCoreIn(Environment environment) const {
    return coreFrom != Environment::Any && coreFrom <= environment && environment <= coreUntil;
  }
};

inline constexpr auto kFeatures = [] {
  using enum Environment;
  using enum spv::Capability;
  // What OpenCL 2.0 brought and 3.0 made optional.
  const auto coreInOpenCl2 = [](const FeatureFacts& row, Environment since = OpenCL20) {
    return FeatureFacts{row.name, row.alias, row.grants, since, OpenCL20, OpenCL22};
  };
  return std::to_array<FeatureFacts>({
      {.name = "__opencl_c_int64", .alias = "cles_khr_int64", .grants = {Int64}},
      {.name = "cl_khr_fp16", .alias = "__opencl_c_fp16", .grants = {Float16}},
      {.name = "cl_khr_fp64", .alias = "__opencl_c_fp64", .grants = {Float64}},
      coreInOpenCl2({.name = "__opencl_c_generic_address_space", .grants = {GenericPointer}}),
      coreInOpenCl2({.name = "__opencl_c_program_scope_global_variables"}),
      coreInOpenCl2({.name = "__opencl_c_pipes", .grants = {Pipes, PipeStorage}}),
      coreInOpenCl2({.name = "__opencl_c_device_enqueue", .grants = {DeviceEnqueue}}),

      {.name = "__opencl_c_images",
       .grants = {ImageBasic, LiteralSampler, Sampled1D, Image1D, SampledBuffer, ImageBuffer}},
      coreInOpenCl2({.name = "__opencl_c_read_write_images", .grants = {ImageReadWrite}}),
      coreInOpenCl2({.name = "cl_khr_3d_image_writes", .alias = "__opencl_c_3d_image_writes"}, OpenCL12),
      coreInOpenCl2({.name = "cl_khr_depth_images"}, OpenCL12),
      {.name = "cl_khr_gl_msaa_sharing"},
      {.name = "cl_khr_mipmap_image"},
      {.name = "cl_khr_mipmap_image_writes", .grants = {ImageMipmap}},

      coreInOpenCl2({.name = "__opencl_c_atomic_order_acq_rel"}),
      coreInOpenCl2({.name = "__opencl_c_atomic_order_seq_cst"}),
      coreInOpenCl2({.name = "__opencl_c_atomic_scope_device"}),
      coreInOpenCl2({.name = "__opencl_c_atomic_scope_all_devices"}),
      {.name = "cl_khr_int64_base_atomics", .grants = {Int64Atomics}},
      {.name = "cl_khr_int64_extended_atomics"},
      {.name = "cl_ext_float_atomics"},

      coreInOpenCl2({.name = "__opencl_c_work_group_collective_functions", .grants = {Groups}}),
      {.name = "cl_khr_work_group_uniform_arithmetic", .since = OpenCL20},
      {.name = "cl_khr_subgroup_extended_types", .since = OpenCL20, .coreFrom = OpenCL31},
      {.name = "cl_khr_subgroup_non_uniform_vote", .grants = {GroupNonUniform, GroupNonUniformVote}, .since = OpenCL20},
      {.name = "cl_khr_subgroups",
       .alias = "__opencl_c_subgroups",
       .grants = {Groups, SubgroupDispatch, GroupNonUniform},
       .since = OpenCL20,
       .coreFrom = OpenCL21,
       .coreUntil = OpenCL22},
      {.name = "cl_khr_subgroup_ballot", .grants = {GroupNonUniformBallot}, .since = OpenCL20},
      {.name = "cl_khr_subgroup_non_uniform_arithmetic", .grants = {GroupNonUniformArithmetic}, .since = OpenCL20},
      {.name = "cl_khr_subgroup_shuffle", .grants = {GroupNonUniformShuffle}, .since = OpenCL20, .coreFrom = OpenCL31},
      {.name = "cl_khr_subgroup_shuffle_relative",
       .grants = {GroupNonUniformShuffleRelative},
       .since = OpenCL20,
       .coreFrom = OpenCL31},
      {.name = "cl_khr_subgroup_clustered_reduce", .grants = {GroupNonUniformClustered}, .since = OpenCL20},
      {.name = "cl_khr_subgroup_rotate", .since = OpenCL20, .coreFrom = OpenCL31},
      {.name = "cl_khr_subgroup_named_barrier", .grants = {NamedBarrier}, .since = OpenCL22},
      {.name = "cl_intel_subgroups"},
      {.name = "cl_intel_subgroups_char"},
      {.name = "cl_intel_subgroups_short"},
      {.name = "cl_intel_subgroups_long"},
      {.name = "cl_intel_subgroup_local_block_io"},
      {.name = "cl_intel_split_work_group_barrier"},
      {.name = "cl_intel_bfloat16_conversions"},
      {.name = "cl_intel_subgroup_2d_block_io"},
      {.name = "cl_intel_subgroup_buffer_prefetch"},
      {.name = "cl_intel_subgroup_matrix_multiply_accumulate"},
      {.name = "cl_intel_media_block_io", .alias = "cl_intel_spirv_media_block_io"},

      {.name = "cl_khr_extended_bit_ops", .coreFrom = OpenCL31},
      {.name = "cl_khr_integer_dot_product", .coreFrom = OpenCL31},
      {.name = "__opencl_c_integer_dot_product_input_4x8bit", .isPart = true},
      {.name = "__opencl_c_integer_dot_product_input_4x8bit_packed", .isPart = true},
      {.name = "cl_khr_expect_assume"},
      {.name = "cl_khr_kernel_clock"},
      {.name = "cl_khr_spirv_extended_debug_info"},
      {.name = "cl_khr_spirv_linkonce_odr"},
      {.name = "cl_khr_spirv_no_integer_wrap_decoration"},
  });
}();

/// Not constexpr, so the compiler's complaint about a misspelt name quotes it.
inline void nameIsNotListed() {}

/// One of kFeatures, under its name or its alias; or none, which every target has.
struct Feature {
  constexpr Feature() = default;
  consteval Feature(std::convertible_to<std::string_view> auto name) : Feature(find(name)) {  // NOLINT(*-explicit-*)
    if (empty() && !std::string_view(name).empty()) nameIsNotListed();
  }
  /// For a name from a user. One that is not listed asks nothing of a device, and gives none.
  static constexpr Feature find(std::string_view name) {
    Feature found;
    for (const FeatureFacts& row : kFeatures) {
      ++found.number;
      found.isAlias = row.name != name;
      if (!found.isAlias || (row.alias == name && !name.empty())) return found;
    }
    return {};
  }

  [[nodiscard]] constexpr bool empty() const { return number == 0; }
  /// Must not be empty.
  [[nodiscard]] constexpr const FeatureFacts& facts() const { return kFeatures[number - 1]; }
  [[nodiscard]] constexpr std::string_view name() const {
    if (empty()) return {};
    return isAlias ? facts().alias : facts().name;
  }
  friend constexpr bool operator==(Feature left, Feature right) { return left.number == right.number; }

  // Public, so that a feature can be a template argument.
  std::uint8_t number = 0;
  bool isAlias = false;
};

struct ExtensionFacts {
  std::string_view name;
  Feature feature;  ///< The OpenCL extension that promises it.
};

/// A row here makes the capabilities of the extension known to targets and to the validator.
inline constexpr auto kExtensions = std::to_array<ExtensionFacts>({
    {"SPV_EXT_optnone"},
    {"SPV_EXT_relaxed_printf_string_address_space"},
    {"SPV_EXT_shader_atomic_float16_add", "cl_ext_float_atomics"},
    {"SPV_EXT_shader_atomic_float_add", "cl_ext_float_atomics"},
    {"SPV_EXT_shader_atomic_float_min_max", "cl_ext_float_atomics"},
    {"SPV_INTEL_2d_block_io", "cl_intel_subgroup_2d_block_io"},
    {"SPV_INTEL_bfloat16_conversion", "cl_intel_bfloat16_conversions"},
    {"SPV_INTEL_bindless_images"},
    {"SPV_INTEL_cache_controls"},
    {"SPV_INTEL_float_controls2"},
    {"SPV_INTEL_fp_max_error"},
    {"SPV_INTEL_function_pointers"},
    {"SPV_INTEL_global_variable_decorations"},
    {"SPV_INTEL_global_variable_host_access"},
    {"SPV_INTEL_joint_matrix"},
    {"SPV_INTEL_kernel_attributes"},
    {"SPV_INTEL_media_block_io", "cl_intel_media_block_io"},
    {"SPV_INTEL_memory_access_aliasing"},
    {"SPV_INTEL_optnone"},
    {"SPV_INTEL_rounded_divide_sqrt"},
    {"SPV_INTEL_split_barrier", "cl_intel_split_work_group_barrier"},
    {"SPV_INTEL_subgroup_buffer_prefetch", "cl_intel_subgroup_buffer_prefetch"},
    {"SPV_INTEL_subgroup_matrix_multiply_accumulate", "cl_intel_subgroup_matrix_multiply_accumulate"},
    {"SPV_INTEL_subgroups", "cl_intel_subgroups"},
    {"SPV_INTEL_tensor_float32_conversion"},
    {"SPV_INTEL_ternary_bitwise_function"},
    {"SPV_INTEL_variable_length_array"},
    {"SPV_KHR_abort"},
    {"SPV_KHR_bfloat16"},
    {"SPV_KHR_bit_instructions", "cl_khr_extended_bit_ops"},
    {"SPV_KHR_cooperative_matrix"},
    {"SPV_KHR_expect_assume", "cl_khr_expect_assume"},
    {"SPV_KHR_float_controls"},
    {"SPV_KHR_integer_dot_product", "cl_khr_integer_dot_product"},
    {"SPV_KHR_linkonce_odr", "cl_khr_spirv_linkonce_odr"},
    {"SPV_KHR_no_integer_wrap_decoration", "cl_khr_spirv_no_integer_wrap_decoration"},
    {"SPV_KHR_non_semantic_info"},
    {"SPV_KHR_shader_clock", "cl_khr_kernel_clock"},
    {"SPV_KHR_subgroup_rotate", "cl_khr_subgroup_rotate"},
    {"SPV_KHR_uniform_group_instructions", "cl_khr_work_group_uniform_arithmetic"},
});

/// A SPIR-V extension, or none.
class Extension {
 public:
  constexpr Extension() = default;
  consteval Extension(const char* name) : name_(name) {  // NOLINT(*-explicit-*)
    if (!isListed()) nameIsNotListed();
  }
  /// For a name from a user or a module, listed or not. The text must outlive the result.
  static constexpr Extension named(std::string_view name) {
    Extension extension;
    extension.name_ = name;
    return extension;
  }

  [[nodiscard]] constexpr bool empty() const { return name_.empty(); }
  [[nodiscard]] constexpr std::string_view name() const { return name_; }
  [[nodiscard]] constexpr bool isListed() const { return facts() != kExtensions.end(); }
  [[nodiscard]] constexpr Feature feature() const { return isListed() ? facts()->feature : Feature(); }
  friend constexpr bool operator==(Extension, Extension) = default;

 private:
  [[nodiscard]] constexpr const ExtensionFacts* facts() const {
    return std::ranges::find(kExtensions, name_, &ExtensionFacts::name);
  }

  std::string_view name_;
};

}  // namespace ocl2spv::target
