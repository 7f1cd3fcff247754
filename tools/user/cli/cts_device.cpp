#include "cts_device.h"

#include <map>
#include <optional>
#include <vector>

#include "common/text.h"
#include "messages.h"

namespace ocl2spv::cli {
namespace {

using Entries = std::map<std::string, std::string>;

Entries readEntries(std::string_view text) {
  Entries entries;
  for (std::string& line : split(text, '\n')) {
    if (line.ends_with('\r')) line.pop_back();
    const std::size_t equals = line.find('=');
    if (line.starts_with('#') || equals == std::string::npos) continue;
    std::string value = line.substr(equals + 1);
    if (value.size() >= 2 && value.starts_with('"') && value.ends_with('"')) value = value.substr(1, value.size() - 2);
    entries[line.substr(0, equals)] = value;
  }
  return entries;
}

/// From "OpenCL 3.0 vendor's text".
std::optional<Environment> environmentOf(const std::string& deviceVersion) {
  const std::vector<std::string> words = split(deviceVersion, ' ');
  if (words.size() < 2 || words[0] != "OpenCL") return std::nullopt;
  return parseEnvironment("opencl" + words[1]);
}

/// From "SPIR-V_1.0 SPIR-V_1.1", where other languages may be listed too.
std::vector<SpirvVersion> spirvVersionsOf(const std::string& list) {
  constexpr std::string_view kPrefix = "SPIR-V_";
  std::vector<SpirvVersion> versions;
  for (const std::string& entry : split(list, ' ')) {
    if (!entry.starts_with(kPrefix)) continue;
    if (const auto version = parseSpirvVersion(entry.substr(kPrefix.size()))) versions.push_back(*version);
  }
  return versions;
}

// The file does not list optional features. The suite asks the device before it uses one, so each that the file does
// not rule out is taken as present.
void assumeFeatures(DeviceProfile& device, bool hasImages) {
  const auto add = [&](std::string_view names) {
    for (const std::string& name : split(names, ' ')) device.features.push_back("__opencl_c_" + name);
  };
  const bool isAfter12 = device.environment != Environment::OpenCL12;
  add("int64");
  if (hasImages) add(isAfter12 ? "images read_write_images" : "images");
  if (!isAfter12) return;
  add("atomic_order_acq_rel atomic_order_seq_cst atomic_scope_device atomic_scope_all_devices generic_address_space "
      "program_scope_global_variables pipes device_enqueue work_group_collective_functions subgroups");
  device.fenceCapabilities = {"relaxed", "acq_rel", "seq_cst", "work_item", "work_group", "device", "all_devices"};
}

}  // namespace

DeviceProfile parseCtsDeviceInfo(std::string_view text, const std::string& path) {
  Entries entries = readEntries(text);
  const std::optional<Environment> environment = environmentOf(entries["CL_DEVICE_VERSION"]);
  if (!environment)
    throw failure(Code::InvalidOption, path,
                  "CL_DEVICE_VERSION must start with \"OpenCL\" and a version from 1.2 to 3.1");
  const std::string& bits = entries["CL_DEVICE_ADDRESS_BITS"];
  if (bits != "32" && bits != "64") throw failure(Code::InvalidOption, path, "CL_DEVICE_ADDRESS_BITS must be 32 or 64");

  const bool isIlKnown = entries.contains("CL_DEVICE_IL_VERSION");
  DeviceProfile device{.name = entries["CL_DEVICE_NAME"],
                       .environment = *environment,
                       .addressBits = bits == "32" ? 32U : 64U,
                       .spirvVersions = spirvVersionsOf(entries["CL_DEVICE_IL_VERSION"]),
                       .extensions = split(entries["CL_DEVICE_EXTENSIONS"], ' ')};
  assumeFeatures(device, entries["CL_DEVICE_IMAGE_SUPPORT"] != "0");
  device.takesNoSpirv = device.spirvVersions.empty() && isIlKnown;
  return device;
}

}  // namespace ocl2spv::cli
