#include "target/emulation.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "support/refusal.h"

namespace ocl2spv::target {
namespace {

struct Emulation {
  std::string_view name;
  bool isWhole = true;  ///< Otherwise some of its builtins have no fallback, and "all" leaves it out.
};

constexpr auto kEmulations = std::to_array<Emulation>({
    {"__opencl_c_subgroups"},
    {"__opencl_c_work_group_collective_functions"},
    {"cl_ext_float_atomics"},
    {"cl_intel_subgroup_local_block_io", false},
    {"cl_intel_subgroups", false},
    {"cl_intel_subgroups_char", false},
    {"cl_intel_subgroups_long", false},
    {"cl_intel_subgroups_short", false},
    {"cl_khr_async_work_group_copy_fence"},
    {"cl_khr_extended_async_copies"},
    {"cl_khr_extended_bit_ops"},
    {"cl_khr_fp16"},
    {"cl_khr_integer_dot_product"},
    {"cl_khr_subgroup_ballot"},
    {"cl_khr_subgroup_clustered_reduce"},
    {"cl_khr_subgroup_extended_types"},
    {"cl_khr_subgroup_non_uniform_arithmetic"},
    {"cl_khr_subgroup_non_uniform_vote"},
    {"cl_khr_subgroup_rotate"},
    {"cl_khr_subgroup_shuffle"},
    {"cl_khr_subgroup_shuffle_relative"},
    {"cl_khr_work_group_uniform_arithmetic"},
});

[[noreturn]] void refuseName(const std::string& name) {
  std::string known;
  for (const Emulation& emulation : kEmulations) known.append(emulation.name).append(", ");
  throw Refusal(Code::InvalidOption, "'" + name + "' cannot be emulated; the names are " + known + "and all");
}

/// All optional parts of the chosen extensions, for the types that the device has or is given.
FeatureNames withParts(const std::vector<std::string>& chosen, const FeatureNames& own) {
  DeviceProfile whole{.extensions = chosen};
  if (own.contains("cl_khr_fp16")) whole.extensions.emplace_back("cl_khr_fp16");
  if (own.contains("cl_khr_fp64") && own.contains("cl_khr_int64_base_atomics"))
    whole.extensions.emplace_back("cl_khr_fp64");
  return featuresOf(whole);
}

}  // namespace

std::vector<std::string> emulatedNames(const std::vector<std::string>& given) {
  std::vector<std::string> names;
  for (const std::string& name : given) {
    if (name != "all" && std::ranges::count(kEmulations, name, &Emulation::name) == 0) refuseName(name);
    for (const Emulation& emulation : kEmulations) {
      if (name == "all" ? emulation.isWhole : name == emulation.name) names.emplace_back(emulation.name);
    }
  }
  return names;
}

FeatureNames emulatedFeatures(const Target& target) {
  if (target.emulated.empty()) return {};
  if (!target.usesFallbacks) throw Refusal(Code::InvalidOption, "--emulate does not go with --no-fallbacks");
  const FeatureNames own = target.device ? featuresOf(*target.device) : FeatureNames();
  FeatureNames added = withParts(emulatedNames(target.emulated), own);
  std::erase_if(added, [&](const std::string& name) { return own.contains(name); });
  return added;
}

}  // namespace ocl2spv::target
