// The report stands in for the device and answers its queries, so a profile from it equals one from the device itself.
#include <ocl2spv/query_device.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

#include "common/system.h"
#include "profile/queries.h"
#include "profile/text_file.h"
#include "reports.h"

namespace ocl2spv {
namespace {

namespace json = llvm::json;
using profile::Query;

enum class Form : std::uint8_t { Text, Word, Long, Size, Names };

struct Field {
  Query query;
  const char* key;
  Form form;
};

constexpr auto kFields = std::to_array<Field>({
    {Query::Type, "CL_DEVICE_TYPE", Form::Long},
    {Query::MaxWorkGroupSize, "CL_DEVICE_MAX_WORK_GROUP_SIZE", Form::Size},
    {Query::MaxWorkItemSizes, "CL_DEVICE_MAX_WORK_ITEM_SIZES", Form::Size},
    {Query::AddressBits, "CL_DEVICE_ADDRESS_BITS", Form::Word},
    {Query::ImageSupport, "CL_DEVICE_IMAGE_SUPPORT", Form::Word},
    {Query::MaxParameterSize, "CL_DEVICE_MAX_PARAMETER_SIZE", Form::Size},
    {Query::LocalMemSize, "CL_DEVICE_LOCAL_MEM_SIZE", Form::Long},
    {Query::Name, "CL_DEVICE_NAME", Form::Text},
    {Query::Vendor, "CL_DEVICE_VENDOR", Form::Text},
    {Query::DriverVersion, "CL_DRIVER_VERSION", Form::Text},
    {Query::Profile, "CL_DEVICE_PROFILE", Form::Text},
    {Query::Version, "CL_DEVICE_VERSION", Form::Text},
    {Query::Extensions, "CL_DEVICE_EXTENSIONS", Form::Text},
    {Query::IlVersion, "CL_DEVICE_IL_VERSION", Form::Text},
    {Query::FenceCapabilities, "CL_DEVICE_ATOMIC_FENCE_CAPABILITIES", Form::Long},
    {Query::OpenClCFeatures, "CL_DEVICE_OPENCL_C_FEATURES", Form::Names},
    {Query::DotProductCapabilities, "CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR", Form::Long},
    {Query::ClockCapabilities, "CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR", Form::Long},
    {Query::WarpSizeNv, "CL_DEVICE_WARP_SIZE_NV", Form::Word},
    {Query::WavefrontWidthAmd, "CL_DEVICE_WAVEFRONT_WIDTH_AMD", Form::Word},
    {Query::LocalMemSizePerComputeUnitAmd, "CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD", Form::Word},
    {Query::SubGroupSizesIntel, "CL_DEVICE_SUB_GROUP_SIZES_INTEL", Form::Size},
    {Query::SingleAtomicCapabilities, "CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT", Form::Long},
    {Query::DoubleAtomicCapabilities, "CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT", Form::Long},
    {Query::HalfAtomicCapabilities, "CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT", Form::Long},
    {Query::EusPerSubSliceIntel, "CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL", Form::Word},
    {Query::ThreadsPerEuIntel, "CL_DEVICE_NUM_THREADS_PER_EU_INTEL", Form::Word},
});

/// A number, a truth, a mask or a list of those. Anything else is the text of a query that failed, and gives nothing.
template <typename Number>
std::string numbersOf(const json::Value& value) {
  std::string bytes;
  if (const json::Array* list = value.getAsArray()) {
    for (const json::Value& item : *list) bytes += numbersOf<Number>(item);
  } else if (const json::Object* mask = value.getAsObject()) {
    if (const json::Value* raw = mask->get("raw")) bytes = numbersOf<Number>(*raw);
  } else if (value.getAsUINT64() || value.getAsBoolean()) {
    const auto number = static_cast<Number>(value.getAsUINT64().value_or(value.getAsBoolean() == true ? 1 : 0));
    bytes.assign(reinterpret_cast<const char*>(&number), sizeof number);
  }
  return bytes;
}

/// As an array of cl_name_version.
std::string namesOf(const json::Value& value) {
  constexpr std::size_t kNameBytes = 64;
  std::string bytes;
  if (value.getAsObject() == nullptr) return bytes;
  for (const auto& entry : *value.getAsObject()) {
    std::string name = entry.first.str();
    name.resize(kNameBytes);
    bytes.append(sizeof(std::uint32_t), '\0').append(name);
  }
  return bytes;
}

std::string answerOf(const json::Value& value, Form form) {
  switch (form) {
    case Form::Text: return value.getAsString().value_or("").str() + '\0';
    case Form::Word: return numbersOf<std::uint32_t>(value);
    case Form::Long: return numbersOf<std::uint64_t>(value);
    case Form::Size: return numbersOf<std::size_t>(value);
    default: return namesOf(value);
  }
}

std::int32_t answer(_cl_device_id* device, std::uint32_t query, std::size_t room, void* out, std::size_t* size) {
  constexpr std::int32_t kInvalidValue = -30;
  const auto* field = std::ranges::find(kFields, static_cast<Query>(query), &Field::query);
  const json::Value* value =
      field != kFields.end() ? reinterpret_cast<json::Object*>(device)->get(field->key) : nullptr;
  if (value == nullptr) return kInvalidValue;
  const std::string bytes = answerOf(*value, field->form);
  if (size != nullptr) *size = bytes.size();
  if (out != nullptr) bytes.copy(static_cast<char*>(out), room);
  return 0;
}

/// The list under this key of an object, or an empty one.
json::Array listIn(const json::Value& value, llvm::StringRef key) {
  const json::Array* list = value.getAsObject() != nullptr ? value.getAsObject()->getArray(key) : nullptr;
  return list != nullptr ? *list : json::Array();
}

}  // namespace

std::vector<DeviceProfile> readClinfo(const std::string& path) {
  const json::Value report = profile::parseObject(readFile(path), path);
  std::vector<DeviceProfile> profiles;
  for (const json::Value& platform : listIn(report, "devices")) {
    for (json::Value& entry : listIn(platform, "online")) {
      json::Object* device = entry.getAsObject();
      if (device == nullptr || !device->getString("CL_DEVICE_VERSION") || !device->getString("CL_DEVICE_EXTENSIONS"))
        throw std::runtime_error(path + " has a device without CL_DEVICE_VERSION or CL_DEVICE_EXTENSIONS");
      profiles.push_back(queryDevice(reinterpret_cast<_cl_device_id*>(device), answer));
    }
  }
  if (profiles.empty()) throw std::runtime_error(path + " has no device; it should be what clinfo --json prints");
  return profiles;
}

}  // namespace ocl2spv
