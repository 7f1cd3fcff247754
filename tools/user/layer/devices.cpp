// A device announces what OCL2SPV_LAYER_EMULATE gives its programs.
#include <ocl2spv/query_device.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>

#include "calls.h"
#include "common/text.h"
#include "compiler.h"
#include "profile/queries.h"
#include "support/refusal.h"
#include "target/emulation.h"
#include "target/rules.h"

namespace layer {
namespace {

using ocl2spv::profile::Query;
using ocl2spv::target::FeatureNames;

/// CL_DEVICE_HALF_FP_CONFIG, which only the header of extensions has.
constexpr cl_device_info kHalfConfiguration = 0x1033;

FeatureNames addedTo(const ocl2spv::DeviceProfile& device) {
  return ocl2spv::target::emulatedFeatures(targetFor(device));
}

bool isFeature(const std::string& name) { return name.starts_with("__"); }

template <class Element>
std::vector<Element> deviceInfo(cl_device_id device, cl_device_info name) {
  size_t bytes = 0;
  next->clGetDeviceInfo(device, name, 0, nullptr, &bytes);
  std::vector<Element> elements(bytes / sizeof(Element));
  next->clGetDeviceInfo(device, name, bytes, elements.data(), nullptr);
  return elements;
}

cl_int listNames(cl_device_id device, cl_device_info query, const FeatureNames& added, const Answer& answer) {
  const bool listsFeatures = query == CL_DEVICE_OPENCL_C_FEATURES;
  if (query == CL_DEVICE_EXTENSIONS) {
    const std::vector<char> own = deviceInfo<char>(device, query);
    std::string text(own.begin(), std::ranges::find(own, '\0'));
    for (const std::string& name : added) text += isFeature(name) ? "" : " " + name;
    return answer.withText(text);
  }
  std::vector<cl_name_version> list = deviceInfo<cl_name_version>(device, query);
  for (const std::string& name : added) {
    if (isFeature(name) != listsFeatures) continue;
    const cl_version major = listsFeatures ? 3 : (name == "cl_khr_integer_dot_product" ? 2 : 1);
    cl_name_version& entry = list.emplace_back(cl_name_version{.version = CL_MAKE_VERSION(major, 0, 0)});
    name.copy(entry.name, sizeof entry.name - 1);
  }
  return answer.with(list.data(), list.size() * sizeof(cl_name_version));
}

/// The queries that belong to an extension. Nothing if the runtime is to answer.
std::optional<cl_int> describe(cl_device_info query, const FeatureNames& added, const Answer& answer) {
  const auto is = [&](Query one) { return query == static_cast<cl_device_info>(one); };
  constexpr cl_ulong kAllFloatAtomics = 0x7'0007;
  constexpr cl_ulong kBothDotProducts = 3;
  if (query == CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT &&
      added.contains("__opencl_c_work_group_collective_functions"))
    return answer.with<cl_bool>(CL_TRUE);
  if (added.contains("cl_khr_fp16")) {
    if (query == kHalfConfiguration)
      return answer.with<cl_device_fp_config>(CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST);
    if (query == CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF || query == CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF)
      return answer.with<cl_uint>(1);
  }
  if (added.contains("cl_khr_integer_dot_product")) {
    if (is(Query::DotProductCapabilities)) return answer.with(kBothDotProducts);
    if (is(Query::DotProductAcceleration) || is(Query::PackedDotProductAcceleration))
      return answer.with(std::array<cl_bool, 6>{});
  }
  for (const auto& [own, bits] : {std::pair{Query::HalfAtomicCapabilities, "16"},
                                  {Query::SingleAtomicCapabilities, "32"},
                                  {Query::DoubleAtomicCapabilities, "64"}}) {
    const bool isAdded = added.contains(std::string(ocl2spv::target::kFloatAtomicParts) + bits + "_global_atomic_add");
    if (is(own) && (isAdded || added.contains("cl_ext_float_atomics")))
      return answer.with(isAdded ? kAllFloatAtomics : 0);
  }
  return std::nullopt;
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info query, size_t size, void* value, size_t* needed) {
  return guarded([&] {
    const ocl2spv::DeviceProfile profile = ocl2spv::queryDevice(device, next->clGetDeviceInfo);
    if (profile.addressBits == 0) return next->clGetDeviceInfo(device, query, size, value, needed);
    const FeatureNames added = addedTo(profile);
    const Answer answer{size, value, needed};
    const bool hasLists = profile.environment >= ocl2spv::Environment::OpenCL30;
    if (query == CL_DEVICE_EXTENSIONS ||
        (hasLists && (query == CL_DEVICE_EXTENSIONS_WITH_VERSION || query == CL_DEVICE_OPENCL_C_FEATURES)))
      return listNames(device, query, added, answer);
    const std::optional<cl_int> status = describe(query, added, answer);
    return status ? *status : next->clGetDeviceInfo(device, query, size, value, needed);
  });
}

}  // namespace

ocl2spv::Target targetFor(const ocl2spv::DeviceProfile& device) {
  ocl2spv::Target target{.device = device, .emulated = ocl2spv::split(setting("OCL2SPV_LAYER_EMULATE"), ',')};
  if (target.emulated.empty() || ocl2spv::target::Rules(target).allowsOpenClFeature("cl_khr_subgroups")) return target;
  // Such a runtime could not answer clGetKernelSubGroupInfo.
  target.emulated = ocl2spv::target::emulatedNames(target.emulated);
  std::erase_if(target.emulated, [](const std::string& name) { return name.find("subgroup") != std::string::npos; });
  return target;
}

void takeOverDevices(cl_icd_dispatch& dispatch) try {
  if (!ocl2spv::target::emulatedNames(ocl2spv::split(setting("OCL2SPV_LAYER_EMULATE"), ',')).empty())
    dispatch.clGetDeviceInfo = getDeviceInfo;
} catch (const ocl2spv::Refusal& refusal) {
  // Each build will fail with the same words.
  std::fprintf(stderr, "ocl2spv layer: OCL2SPV_LAYER_EMULATE: %s\n", refusal.what());
}

}  // namespace layer
