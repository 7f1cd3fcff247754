// The JSON form of a device profile.
#include <llvm/Support/JSON.h>
#include <ocl2spv/target.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "profile/json_text.h"
#include "profile/text_file.h"
#include "support/refusal.h"

namespace ocl2spv {
namespace {

namespace json = llvm::json;

constexpr llvm::StringLiteral kFormat = "ocl2spv-device-profile";
constexpr int kVersion = 1;
constexpr std::string_view kEnvironmentPrefix = "opencl";
constexpr std::string_view kVulkanPrefix = "vulkan";
constexpr auto kFloatControls = std::to_array<llvm::StringRef>(
    {"SignedZeroInfNanPreserve", "RoundingModeRTE", "DenormPreserve", "DenormFlushToZero"});
constexpr auto kFenceCapabilities = std::to_array<std::string_view>(
    {"relaxed", "acq_rel", "seq_cst", "work_item", "work_group", "device", "all_devices"});

/// They are left out where they are 0.
constexpr std::array kOptionalCounts{
    std::pair{"maxPushConstantBytes", &DeviceProfile::maxPushConstantBytes},
    std::pair{"printfBufferBytes", &DeviceProfile::printfBufferBytes},
    std::pair{"preferredSubGroupSize", &DeviceProfile::preferredSubGroupSize},
    std::pair{"computeUnitLocalMemoryBytes", &DeviceProfile::computeUnitLocalMemoryBytes},
    std::pair{"computeUnitWorkItems", &DeviceProfile::computeUnitWorkItems},
    std::pair{"computeUnitSubGroups", &DeviceProfile::computeUnitSubGroups}};

[[noreturn]] void refuse(const std::string& reason) {
  throw Refusal(Code::InvalidOption, "the device profile " + reason);
}

/// Takes the fields out of an object one by one, so that the unknown ones are left.
class Fields {
 public:
  explicit Fields(json::Object object) : object_(std::move(object)) {}

  /// Leaves `out` as it is if the field is absent. `convert` returns nothing for a value that is not `expected`.
  template <typename Field, typename Convert>
  void take(llvm::StringRef key, Field& out, std::string_view expected, Convert convert) {
    const json::Value* value = object_.get(key);
    if (value == nullptr) return;
    auto converted = convert(*value);
    if (!converted) refuse("must give \"" + key.str() + "\" as " + std::string(expected));
    out = std::move(*converted);
    object_.erase(key);
  }

  [[nodiscard]] std::vector<std::string> leftOver() const {
    std::vector<std::string> keys;
    for (const auto& field : object_) keys.push_back(field.first.str());
    std::ranges::sort(keys);
    return keys;
  }

 private:
  json::Object object_;
};

std::optional<std::string> asText(const json::Value& value) {
  const auto text = value.getAsString();
  return text ? std::optional(text->str()) : std::nullopt;
}

/// A name with white space in it would silently match nothing.
std::optional<std::string> asName(const json::Value& value) {
  const auto text = asText(value);
  const auto isVisibleAscii = [](char character) { return character > ' ' && character <= '~'; };
  return text && std::ranges::all_of(*text, isVisibleAscii) ? text : std::nullopt;
}

std::optional<std::uint64_t> asCount(const json::Value& value) {
  if (const auto count = value.getAsUINT64()) return count;
  const auto whole = value.getAsInteger();  // Takes 1024.0 too.
  return whole && *whole >= 0 ? std::optional<std::uint64_t>(*whole) : std::nullopt;
}

std::optional<unsigned> asAddressBits(const json::Value& value) {
  const std::uint64_t bits = asCount(value).value_or(1);
  return bits == 0 || bits == 32 || bits == 64 ? std::optional(static_cast<unsigned>(bits)) : std::nullopt;
}

std::optional<Environment> asEnvironment(const json::Value& value) {
  return parseEnvironment(std::string(kEnvironmentPrefix) + asText(value).value_or(""));
}

std::optional<Environment> asVulkanEnvironment(const json::Value& value) {
  return parseEnvironment(std::string(kVulkanPrefix) + asText(value).value_or(""));
}

std::optional<std::string> asFloatControl(const json::Value& value) {
  const std::string text = asText(value).value_or("");
  llvm::StringRef mode = text;
  const bool hasWidth = mode.consume_back("16") || mode.consume_back("32") || mode.consume_back("64");
  return hasWidth && llvm::is_contained(kFloatControls, mode) ? std::optional(text) : std::nullopt;
}

std::optional<SpirvVersion> asSpirvVersion(const json::Value& value) {
  return parseSpirvVersion(asText(value).value_or(""));
}

std::optional<std::string> asFenceCapability(const json::Value& value) {
  const auto text = asText(value);
  return text && std::ranges::count(kFenceCapabilities, *text) != 0 ? text : std::nullopt;
}

template <typename Element>
auto listOf(std::optional<Element> (*convert)(const json::Value&)) {
  return [convert](const json::Value& value) -> std::optional<std::vector<Element>> {
    if (value.getAsArray() == nullptr) return std::nullopt;
    std::vector<Element> elements;
    for (const json::Value& item : *value.getAsArray()) {
      auto element = convert(item);
      if (!element) return std::nullopt;
      elements.push_back(std::move(*element));
    }
    return elements;
  };
}

void checkHead(Fields& fields) {
  std::string format = kFormat.str();
  fields.take("format", format, "a string", asText);
  if (format != kFormat) refuse("has the format \"" + format + "\", not \"" + kFormat.str() + "\"");
  std::uint64_t version = 0;
  fields.take("version", version, "a whole number", asCount);
  if (version == 0) refuse("lacks \"version\": " + std::to_string(kVersion));
  if (version > kVersion) {
    refuse("has version " + std::to_string(version) + ", but this ocl2spv reads up to version " +
           std::to_string(kVersion) + "; use a newer ocl2spv, or make the profile again with this one");
  }
}

DeviceProfile takeProfile(Fields& fields) {
  constexpr std::string_view kNames = "a list of names without spaces";
  constexpr std::string_view kCount = "a whole number";
  constexpr std::string_view kCounts = "a list of whole numbers";
  DeviceProfile device;
  fields.take("name", device.name, "a string", asText);
  fields.take("driver", device.driver, "a string", asText);
  fields.take("driverVersion", device.driverVersion, "a string", asText);
  fields.take("openClVersion", device.environment, R"(one of "1.2", "2.0", "2.1", "2.2", "3.0" and "3.1")",
              asEnvironment);
  fields.take("vulkanVersion", device.environment, R"("1.2" or "1.3")", asVulkanEnvironment);
  fields.take("floatControls", device.floatControls, "a list of modes with widths, such as RoundingModeRTE32",
              listOf(asFloatControl));
  fields.take("addressBits", device.addressBits, "32 or 64", asAddressBits);
  std::optional<std::vector<SpirvVersion>> versions;
  fields.take("spirvVersions", versions, R"(a list of "1.0" to "1.6")", listOf(asSpirvVersion));
  if (versions) device.spirvVersions = *versions;
  fields.take("extensions", device.extensions, kNames, listOf(asName));
  fields.take("features", device.features, kNames, listOf(asName));
  fields.take("spirvExtensions", device.spirvExtensions, kNames, listOf(asName));
  fields.take("fenceCapabilities", device.fenceCapabilities,
              "a list of relaxed, acq_rel, seq_cst, work_item, work_group, device and all_devices",
              listOf(asFenceCapability));
  fields.take("maxParameterBytes", device.maxParameterBytes, kCount, asCount);
  fields.take("localMemoryBytes", device.localMemoryBytes, kCount, asCount);
  fields.take("maxWorkGroupSize", device.maxWorkGroupSize, kCount, asCount);
  fields.take("maxWorkItemSizes", device.maxWorkItemSizes, kCounts, listOf(asCount));
  fields.take("subGroupSizes", device.subGroupSizes, kCounts, listOf(asCount));
  for (const auto& [key, field] : kOptionalCounts) fields.take(key, device.*field, kCount, asCount);
  device.takesNoSpirv = versions && versions->empty();
  return device;
}

}  // namespace

ParsedDeviceProfile parseDeviceProfile(std::string_view json, std::string_view name) {
  ParsedDeviceProfile result;
  try {
    Fields fields(profile::parseObject(json, "the device profile"));
    checkHead(fields);
    result.profile = takeProfile(fields);
    for (const std::string& key : fields.leftOver()) {
      result.diagnostics.push_back({.severity = Severity::Warning,
                                    .code = Code::InvalidOption,
                                    .message = "the device profile's field \"" + key + "\" is unknown and is ignored",
                                    .input = std::string(name)});
    }
  } catch (const Refusal& refusal) {
    result.diagnostics.push_back({.code = refusal.code(), .message = refusal.what(), .input = std::string(name)});
  }
  return result;
}

std::string toJson(const DeviceProfile& profile) {
  using profile::jsonText;
  using profile::jsonTexts;
  json::Array spirvVersions;
  for (const SpirvVersion version : profile.spirvVersions) spirvVersions.push_back(name(version));
  return profile::jsonDocument(kFormat, kVersion, [&](json::OStream& out) {
    out.attribute("name", jsonText(profile.name));
    if (!profile.driver.empty()) out.attribute("driver", jsonText(profile.driver));
    if (!profile.driverVersion.empty()) out.attribute("driverVersion", jsonText(profile.driverVersion));
    const std::string_view environment = name(profile.environment);
    if (environment.starts_with(kEnvironmentPrefix)) {
      out.attribute("openClVersion", jsonText(environment.substr(kEnvironmentPrefix.size())));
    }
    if (isVulkan(profile.environment)) {
      out.attribute("vulkanVersion", jsonText(environment.substr(kVulkanPrefix.size())));
      out.attribute("floatControls", jsonTexts(profile.floatControls));
    }
    out.attribute("addressBits", profile.addressBits);
    if (profile.takesNoSpirv || !spirvVersions.empty()) out.attribute("spirvVersions", std::move(spirvVersions));
    out.attribute("extensions", jsonTexts(profile.extensions));
    out.attribute("features", jsonTexts(profile.features));
    out.attribute("spirvExtensions", jsonTexts(profile.spirvExtensions));
    out.attribute("fenceCapabilities", jsonTexts(profile.fenceCapabilities));
    out.attribute("localMemoryBytes", profile.localMemoryBytes);
    if (profile.maxParameterBytes != 0) out.attribute("maxParameterBytes", profile.maxParameterBytes);
    out.attribute("maxWorkGroupSize", profile.maxWorkGroupSize);
    out.attribute("maxWorkItemSizes", json::Array(profile.maxWorkItemSizes));
    out.attribute("subGroupSizes", json::Array(profile.subGroupSizes));
    for (const auto& [key, field] : kOptionalCounts) {
      if (profile.*field != 0) out.attribute(key, profile.*field);
    }
  });
}

}  // namespace ocl2spv
