// The flags describe the device, so they become its profile unless one is given.
#include "clspv_command_line.h"

#include <algorithm>
#include <array>

#include "command_line.h"
#include "target/device_features.h"
#include "target/vulkan.h"

namespace ocl2spv::cli {
namespace {

using namespace std::string_view_literals;

/// clvk refuses a module that needs one of these, whatever the device has.
constexpr std::array kBeyondClvk{"__opencl_c_program_scope_global_variables"sv, "cl_khr_int64_base_atomics"sv,
                                 "cl_khr_int64_extended_atomics"sv, "cl_khr_subgroup_shuffle_relative"sv,
                                 "cl_khr_subgroup_clustered_reduce"sv};

void drop(DeviceProfile& device, std::string_view part) {
  for (Words* names : {&device.extensions, &device.features})
    std::erase_if(*names, [&](const std::string& name) { return name.find(part) != std::string::npos; });
}

bool isSet(Value flag) {
  return flag.empty() || parseChoice<bool>(flag, {{"1", true}, {"true", true}, {"0", false}, {"false", false}});
}

Option switchFor(std::string_view synopsis, DeviceProfile& device, std::string_view part) {
  return {synopsis, "", [&device, part](Value flag) {
            if (!isSet(flag)) drop(device, part);
          }};
}

Option floatControl(std::string_view synopsis, DeviceProfile& device, std::string_view mode) {
  return {synopsis, "", [&device, mode](Value widths) {
            for (const std::string& width : split(widths, ',')) {
              if (width != "16" && width != "32" && width != "64") throw BadValue{"a list of 16, 32 and 64"};
              device.floatControls.push_back(std::string(mode) + width);
            }
          }};
}

void keepFeatures(DeviceProfile& device, Value list) {
  const Words given = split(list, ',');
  const auto lacks = [&](std::string_view name) { return std::ranges::count(given, name) == 0; };
  std::erase_if(device.features, lacks);
  if (lacks("__opencl_c_subgroups")) drop(device, "subgroup");
  if (lacks("__opencl_c_3d_image_writes")) drop(device, "3d_image_writes");
  const target::FeatureNames own = target::featuresOf(device);
  for (const std::string& name : given) {
    if (!own.contains(name)) device.features.push_back(name);
  }
}

/// Arguments are read in words, so only buffers need narrow accesses.
void checkNarrowStorage(Value places) {
  if (std::ranges::count(split(places, ','), "ssbo") != 0)
    throw UsageError("ocl2spv needs a device that can access 8 and 16 bits in a storage buffer");
}

bool isOpenClOption(std::string_view word) {
  return !word.starts_with('-') || word == "-w" || word == "-Werror" || word == "-g" || word.starts_with("-cl-") ||
         word.starts_with("-D") || word.starts_with("-I");
}

/// It permits something, asks for what is always done, or tunes one of clspv's own passes.
Option alwaysMet(std::string_view synopsis) {
  return {.synopsis = synopsis, .apply = [](Value) {}};
}

}  // namespace

Command parseClspvCommandLine(std::span<const std::string> arguments) {
  DeviceProfile device = target::fullVulkanDevice(Environment::Vulkan12);
  for (const std::string_view name : kBeyondClvk) drop(device, name);
  bool isPhysical = false;
  bool writesBitcode = false;
  bool hasArmDot = false;
  Command command =
      parseCommandLine("ocl2spv", arguments,
                       {{"--physical-storage-buffers", "", set(isPhysical, true)},
                        {"--arch NAME", "", [](Value name) { parseChoice<bool>(name, {{"spir64", true}}); }},
                        {"--spv-version VERSION", "",
                         [&](Value version) {
                           device.environment = parseChoice<Environment>(
                               version, {{"1.5", Environment::Vulkan12}, {"1.6", Environment::Vulkan13}});
                         }},
                        {"--output-format FORMAT", "",
                         [&](Value name) { writesBitcode = parseChoice<bool>(name, {{"spv", false}, {"bc", true}}); }},
                        {"--max-pushconstant-size BYTES", "", storeNumber(device.maxPushConstantBytes, 1)},
                        {"--max-ubo-size BYTES", "", storeNumber(device.maxParameterBytes, 1)},
                        {"--printf-buffer-size BYTES", "", storeNumber(device.printfBufferBytes, 4)},
                        {"--enable-feature-macros LIST", "", [&](Value list) { keepFeatures(device, list); }},
                        {"--cl-arm-integer-dot-product", "", set(hasArmDot, true)},
                        switchFor("--fp16[=BOOL]", device, "fp16"),
                        switchFor("--fp64[=BOOL]", device, "fp64"),
                        switchFor("--images[=BOOL]", device, "image"),
                        floatControl("--rounding-mode-rte WIDTHS", device, "RoundingModeRTE"),
                        floatControl("--denorm-preserve WIDTHS", device, "DenormPreserve"),
                        floatControl("--denorm-flush-to-zero WIDTHS", device, "DenormFlushToZero"),
                        {"--int8[=BOOL]", "",
                         [](Value flag) {
                           if (!isSet(flag)) throw UsageError("ocl2spv needs a device that has integers of 8 bits");
                         }},
                        {"--no-8bit-storage LIST", "", checkNarrowStorage},
                        {"--no-16bit-storage LIST", "", checkNarrowStorage},
                        alwaysMet("--cl-arm-non-uniform-work-group-size"),
                        alwaysMet("--decorate-nonuniform"),
                        alwaysMet("--enable-link-options"),
                        alwaysMet("--enable-printf"),
                        alwaysMet("--global-offset"),
                        alwaysMet("--hack-convert-to-float"),
                        alwaysMet("--hack-mul-extended"),
                        alwaysMet("--inline-entry-points"),
                        alwaysMet("--long-vector"),
                        alwaysMet("--module-constants-in-storage-buffer"),
                        alwaysMet("--rewrite-packed-structs"),
                        alwaysMet("--std430-ubo-layout"),
                        alwaysMet("--use-native-builtins LIST")});
  if (command.action != Action::Translate) return command;
  if (!isPhysical) {
    throw UsageError(
        "'-physical-storage-buffers' is missing, and ocl2spv has no other addressing; for clvk, set "
        "CLVK_PHYSICAL_ADDRESSING=1 and CLVK_SPIRV_ARCH=spir64");
  }
  if (hasArmDot) {
    for (const char* part : {"int8", "accumulate_int8", "accumulate_int16", "accumulate_saturate_int8"})
      device.extensions.push_back(std::string("cl_arm_integer_dot_product_") + part);
  }
  if (!command.options.target.device) command.options.target.device = std::move(device);
  // clvk gives a link the flags of a compilation too.
  if (std::ranges::all_of(command.source.clangArguments, isOpenClOption)) command.source.firstCompileOption.reset();
  command.writesBitcode = writesBitcode;
  command.optimisesBitcode = true;
  return command;
}

}  // namespace ocl2spv::cli
