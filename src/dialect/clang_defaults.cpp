#include "dialect/clang_defaults.h"

#include <algorithm>
#include <iterator>
#include <string_view>

#include "target/emulation.h"
#include "target/vulkan.h"

namespace ocl2spv::dialect {
namespace {

bool namesOpenClC31(std::string_view word) { return word == "-cl-std=CL3.1" || word == "-cl-std=cl3.1"; }

std::string_view lastStandard(std::span<const std::string> words) {
  const auto last = std::find_if(words.rbegin(), words.rend(), [](auto& word) { return word.starts_with("-cl-std="); });
  return last != words.rend() ? std::string_view(*last) : "";
}

bool choosesOpenClC31(std::span<const std::string> words) { return namesOpenClC31(lastStandard(words)); }

/// OpenCL C 2.0, and the C++ that is built on it.
bool alwaysHasGenericPointers(bool isCxx, std::span<const std::string> words) {
  const std::string_view standard = lastStandard(words);
  return isCxx ? !standard.ends_with("2021") : standard.ends_with("2.0");
}

/// The value of __OPENCL_VERSION__, which is the device's version and so unknown to Clang.
std::string openClVersion(const Target& target, std::span<const std::string> given) {
  const bool deviceDecides = target.device && target.environment == Environment::Any;
  switch (deviceDecides ? target.device->environment : target.environment) {
    case Environment::OpenCL12: return "120";
    case Environment::OpenCL20: return "200";
    case Environment::OpenCL21: return "210";
    case Environment::OpenCL22: return "220";
    case Environment::OpenCL31: return "310";
    case Environment::OpenCL30:
    case Environment::Vulkan12:
    case Environment::Vulkan13: return "300";
    case Environment::Any: break;
  }
  return choosesOpenClC31(given) ? "310" : "300";
}

bool definesOpenClVersion(std::span<const std::string> given) {
  return std::ranges::any_of(given, [](const std::string& word) { return word.starts_with("__OPENCL_VERSION__"); });
}

/// Makes the feature macros tell the truth about the device, so that `#ifdef cl_khr_fp64` picks code that it can run.
void describeDevice(const DeviceProfile& device, bool needsGenericPointers, std::vector<std::string>& options) {
  const target::FeatureNames macros = target::featuresOf(device);
  // Clang's own extensions are about the language, and no device announces them.
  std::string list =
      "-cl-ext=-all,+cl_clang_storage_class_specifiers,+__cl_clang_function_pointers,+__cl_clang_variadic_functions,"
      "+__cl_clang_non_portable_kernel_param_types,+__cl_clang_bitfields";
  for (const std::string& name : macros) list.append(",+").append(name);
  // Or no builtin would take the language's pointers. The translation resolves them where the device lacks them.
  if (needsGenericPointers) list += ",+__opencl_c_generic_address_space";
  options.insert(options.end(), {"-Xclang", list});
  if (!macros.contains("__opencl_c_images")) options.emplace_back("-U__IMAGE_SUPPORT__");
}

}  // namespace

std::vector<std::string> clangArguments(const Options& translation, bool isCxx, std::span<const std::string> given) {
  isCxx |= lastStandard(given).find("++") != std::string_view::npos;
  const Target& target = translation.target;
  const bool is32Bit = target.device && target.device->addressBits == 32;
  std::vector<std::string> options = {is32Bit ? "--target=spir" : "--target=spir64", "-cl-kernel-arg-info"};
  if (!definesOpenClVersion(given)) options.push_back("-D__OPENCL_VERSION__=" + openClVersion(target, given));
  // Like Clang's own macros of this kind, it is there in every version, so that a comparison with it holds.
  options.emplace_back("-DCL_VERSION_3_1=310");
  if (choosesOpenClC31(given)) {
    options.insert(options.end(), {"-U__OPENCL_C_VERSION__", "-D__OPENCL_C_VERSION__=310"});
  }
  if (!isCxx) options.emplace_back("-fgnu89-inline");  // The front end builds on it.
  if (translation.keepNames) options.emplace_back("-fno-discard-value-names");
  if (target.device || isVulkan(target.environment)) {
    describeDevice(target.device ? *target.device : target::fullVulkanDevice(target.environment),
                   alwaysHasGenericPointers(isCxx, given) || (isCxx && target::isForVulkan(target)), options);
  }
  for (const std::string& name : target::emulatedFeatures(target))
    options.insert(options.end(), {"-Xclang", "-cl-ext=+" + name});
  // Clang 22 does not know OpenCL C 3.1, which is 3.0 with some extensions made core.
  std::ranges::replace_copy_if(given, std::back_inserter(options), namesOpenClC31, "-cl-std=CL3.0");
  options.insert(options.end(), {"-x", isCxx ? "clcpp" : "cl"});
  return options;
}

bool isPermission(std::string_view option) {
  return option == "-cl-no-subgroup-ifp" || option == "-cl-denorms-are-zero";
}

}  // namespace ocl2spv::dialect
