// Reflection as JSON and as a table.
#include <llvm/ADT/StringExtras.h>
#include <ocl2spv/reflection.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "profile/json_text.h"
#include "support/text.h"

namespace ocl2spv {
namespace {

namespace json = llvm::json;
using profile::jsonText;
using profile::jsonTexts;
using std::to_string;

constexpr int kReportVersion = 1;

template <typename Enum, std::size_t Count>
std::string_view pick(Enum value, const std::array<const char*, Count>& names) {
  const auto index = static_cast<std::size_t>(value);
  return index < Count ? names[index] : "unknown";
}

template <typename Owner, std::size_t Count>
using Flags = std::array<std::pair<const char*, bool Owner::*>, Count>;

constexpr Flags<Kernel, 7> kUses{{{"barriers", &Kernel::usesBarriers},
                                  {"atomics", &Kernel::usesAtomics},
                                  {"images", &Kernel::usesImages},
                                  {"printf", &Kernel::usesPrintf},
                                  {"enqueue", &Kernel::usesEnqueue},
                                  {"pipes", &Kernel::usesPipes},
                                  {"imports", &Kernel::callsImports}}};
constexpr Flags<KernelArgument, 3> kQualifiers{{{"const", &KernelArgument::isConst},
                                                {"restrict", &KernelArgument::isRestrict},
                                                {"volatile", &KernelArgument::isVolatile}}};

template <typename Owner, std::size_t Count>
std::vector<std::string> namesOfSet(const Flags<Owner, Count>& flags, const Owner& owner) {
  std::vector<std::string> names;
  for (const auto& [name, flag] : flags) {
    if (owner.*flag) names.emplace_back(name);
  }
  return names;
}

/// A string, since many readers of JSON lose the low bits of large numbers.
std::string hexadecimal(std::uint64_t bits) { return "0x" + llvm::utohexstr(bits, true); }

json::Value sizeOrNull(const std::optional<WorkGroupSize>& size) {
  return size ? json::Value(json::Array(*size)) : nullptr;
}

json::Value countOrNull(std::uint64_t count) { return count != 0 ? json::Value(count) : nullptr; }

template <typename Item>
void writeObjects(json::OStream& out, llvm::StringRef key, const std::vector<Item>& items, auto writeFields) {
  out.attributeArray(key, [&] {
    for (const Item& item : items) out.object([&] { writeFields(out, item); });
  });
}

void writeConstant(json::OStream& out, const SpecializationConstant& constant) {
  out.attribute("id", constant.id);
  out.attribute("type", jsonText(constant.typeName));
  out.attribute("size", constant.size);
  out.attribute("defaultBits", hexadecimal(constant.defaultBits));
}

void writeArgument(json::OStream& out, const KernelArgument& argument) {
  out.attribute("name", jsonText(argument.name));
  out.attribute("type", jsonText(argument.typeName));
  out.attribute("kind", jsonText(name(argument.kind)));
  out.attribute("addressSpace", jsonText(name(argument.addressSpace)));
  out.attribute("access", jsonText(name(argument.access)));
  out.attribute("qualifiers", jsonTexts(namesOfSet(kQualifiers, argument)));
  out.attribute("size", argument.size);
  out.attribute("alignment", argument.alignment);
  out.attribute("pointeeAlignment", countOrNull(argument.pointeeAlignment));
}

void writeOccupancy(json::OStream& out, const std::optional<Occupancy>& occupancy) {
  if (!occupancy) return out.attribute("occupancy", nullptr);
  out.attributeObject("occupancy", [&] {
    out.attribute("workGroupSize", occupancy->workGroupSize);
    out.attribute("subGroupSize", countOrNull(occupancy->subGroupSize));
    out.attribute("workGroups", occupancy->workGroups);
    out.attribute("limit", jsonText(name(occupancy->limit)));
    out.attribute("isFromWorkGroupLimits", occupancy->isFromWorkGroupLimits);
  });
}

void writeKernel(json::OStream& out, const Kernel& kernel) {
  out.attribute("name", jsonText(kernel.name));
  writeObjects(out, "arguments", kernel.arguments, writeArgument);
  out.attribute("requiredWorkGroupSize", sizeOrNull(kernel.requiredWorkGroupSize));
  out.attribute("workGroupSizeHint", sizeOrNull(kernel.workGroupSizeHint));
  out.attribute("requiredSubGroupSize", countOrNull(kernel.requiredSubGroupSize));
  out.attribute("requiredSubGroupCount", countOrNull(kernel.requiredSubGroupCount));
  out.attribute("localMemoryBytes", kernel.localMemoryBytes);
  out.attribute("privateMemoryBytes", kernel.privateMemoryBytes);
  out.attribute("workGroupsInLocalMemory", kernel.workGroupsInLocalMemory);
  writeOccupancy(out, kernel.occupancy);
  out.attribute("uses", jsonTexts(namesOfSet(kUses, kernel)));
  out.attribute("capabilities", jsonTexts(kernel.capabilities));
  out.attribute("spirvExtensions", jsonTexts(kernel.spirvExtensions));
  out.attribute("openClFeatures", jsonTexts(kernel.openClFeatures));
  out.attribute("fallbacks", jsonTexts(kernel.fallbacks));
  writeObjects(out, "specializationConstants", kernel.specializationConstants, writeConstant);
}

void writePlace(json::OStream& out, const VulkanArgument& argument) {
  out.attribute("placement", jsonText(name(argument.placement)));
  if (argument.placement == Placement::LocalSize) return out.attribute("specializationId", argument.specializationId);
  if (argument.placement != Placement::PushConstant) {
    out.attribute("set", argument.set);
    out.attribute("binding", argument.binding);
  }
  if (argument.placement <= Placement::UniformBuffer) {
    out.attribute("offset", argument.offset);
    out.attribute("size", argument.size);
  }
  if (argument.channelOrderOffset) out.attribute("channelOrderOffset", *argument.channelOrderOffset);
  if (argument.channelTypeOffset) out.attribute("channelTypeOffset", *argument.channelTypeOffset);
  if (argument.samplerBitsOffset) out.attribute("samplerBitsOffset", *argument.samplerBitsOffset);
}

void writeInterface(json::OStream& out, const VulkanInterface& vulkan) {
  out.attribute("workGroupSizeIds", json::Array(vulkan.workGroupSizeIds));
  out.attribute("workDimensionsId", vulkan.workDimensionsId);
  writeObjects(out, "pushConstants", vulkan.pushConstants, [](json::OStream& fields, const PushConstant& constant) {
    fields.attribute("kind", jsonText(name(constant.kind)));
    fields.attribute("offset", constant.offset);
  });
  writeObjects(out, "literalSamplers", vulkan.literalSamplers,
               [](json::OStream& fields, const LiteralSampler& sampler) {
                 fields.attribute("set", sampler.set);
                 fields.attribute("binding", sampler.binding);
                 fields.attribute("bits", sampler.bits);
               });
  out.attribute("data", llvm::toHex(vulkan.data, true));
  out.attribute("writesData", vulkan.writesData);
  writeObjects(out, "relocations", vulkan.relocations, [](json::OStream& fields, const DataRelocation& relocation) {
    fields.attribute("offset", relocation.offset);
    fields.attribute("target", relocation.target);
  });
  writeObjects(out, "printfStrings", vulkan.printfStrings, [](json::OStream& fields, const PrintfString& string) {
    fields.attribute("text", jsonText(string.text));
    fields.attribute("argumentSizes", json::Array(string.argumentSizes));
  });
  out.attribute("printfBufferBytes", vulkan.printfBufferBytes);
  writeObjects(out, "kernels", vulkan.kernels, [](json::OStream& fields, const VulkanKernel& kernel) {
    fields.attribute("name", jsonText(kernel.name));
    fields.attribute("pushConstantBytes", kernel.pushConstantBytes);
    fields.attribute("uniformBufferBytes", kernel.uniformBufferBytes);
    writeObjects(fields, "arguments", kernel.arguments, writePlace);
  });
}

using Row = std::vector<std::string>;

std::string inColumns(const std::vector<Row>& rows) {
  // A longer cell pushes its own row out and no other.
  constexpr std::size_t kWidestColumn = 40;
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], std::min(row[i].size(), kWidestColumn));
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += "  " + visibleLine(row[i]);
      if (i + 1 < row.size()) text.append(widths[i] - std::min(widths[i], row[i].size()), ' ');
    }
    text += "\n";
  }
  return text;
}

std::string argumentTable(const std::vector<KernelArgument>& arguments) {
  const auto orDash = [](const std::string& text) { return text.empty() ? "-" : text; };
  std::vector<Row> rows{{"#", "argument", "type", "space", "access", "size", "alignment"}};
  for (const KernelArgument& argument : arguments) {
    std::vector<std::string> access = namesOfSet(kQualifiers, argument);
    if (argument.access != Access::None) access.emplace_back(name(argument.access));
    rows.push_back({to_string(rows.size() - 1), orDash(argument.name), orDash(argument.typeName),
                    std::string(name(argument.addressSpace)), orDash(llvm::join(access, " ")), to_string(argument.size),
                    to_string(argument.alignment)});
  }
  return inColumns(rows);
}

std::string spell(const std::optional<WorkGroupSize>& size) {
  return size ? to_string((*size)[0]) + " x " + to_string((*size)[1]) + " x " + to_string((*size)[2]) : "";
}

std::string spell(std::uint32_t count) { return count != 0 ? to_string(count) : ""; }

std::string spell(const Occupancy& occupancy) {
  const std::string text =
      to_string(occupancy.workGroups) + " of " + to_string(occupancy.workGroupSize) + " work-items, limited by ";
  if (occupancy.limit == OccupancyLimit::SubGroups)
    return text + "sub-groups" + (occupancy.subGroupSize != 0 ? " of " + to_string(occupancy.subGroupSize) : "");
  return text + (occupancy.limit == OccupancyLimit::LocalMemory ? "local memory" : "work-items") +
         (occupancy.isFromWorkGroupLimits ? " (the profile has only the limit of one work-group)" : "");
}

std::string factTable(const Kernel& kernel) {
  const auto isLocal = [](const KernelArgument& argument) { return argument.addressSpace == AddressSpace::Local; };
  const bool hasLocalArguments = std::ranges::any_of(kernel.arguments, isLocal);
  const auto& fitting = kernel.workGroupsInLocalMemory;
  std::vector<Row> rows{
      {"required work-group size", spell(kernel.requiredWorkGroupSize)},
      {"work-group size hint", spell(kernel.workGroupSizeHint)},
      {"required sub-group size", spell(kernel.requiredSubGroupSize)},
      {"required sub-groups", spell(kernel.requiredSubGroupCount)},
      {"local memory",
       to_string(kernel.localMemoryBytes) + " bytes" + (hasLocalArguments ? ", plus the local arguments" : "")},
      {"work-groups that fit in it", fitting ? (hasLocalArguments ? "at most " : "") + to_string(*fitting) : ""},
      {"work-groups on a compute unit", kernel.occupancy ? spell(*kernel.occupancy) : ""},
      {"", kernel.occupancy ? "not counting registers, which belong to the driver" : ""},
      {"private memory", to_string(kernel.privateMemoryBytes) + " bytes"},
      {"uses", llvm::join(namesOfSet(kUses, kernel), ", ")},
      {"capabilities", llvm::join(kernel.capabilities, ", ")},
      {"SPIR-V extensions", llvm::join(kernel.spirvExtensions, ", ")},
      {"OpenCL features", llvm::join(kernel.openClFeatures, ", ")},
      {"fallbacks", llvm::join(kernel.fallbacks, ", ")},
  };
  for (const SpecializationConstant& constant : kernel.specializationConstants) {
    rows.push_back({"specialisation constant " + to_string(constant.id),
                    constant.typeName + ", default " + hexadecimal(constant.defaultBits)});
  }
  std::erase_if(rows, [](const Row& row) { return row.back().empty(); });
  return inColumns(rows);
}

}  // namespace

std::string_view name(ArgumentKind kind) {
  return pick(kind, std::array{"value", "pointer", "image", "sampler", "pipe", "queue"});
}

std::string_view name(AddressSpace space) {
  return pick(space, std::array{"private", "global", "constant", "local", "generic"});
}

std::string_view name(Access access) {
  return pick(access, std::array{"none", "read_only", "write_only", "read_write"});
}

std::string_view name(OccupancyLimit limit) {
  return pick(limit, std::array{"local_memory", "work_items", "sub_groups"});
}

std::string_view name(Placement placement) {
  return pick(placement, std::array{"push_constant", "uniform_buffer", "local_size", "sampled_image", "storage_image",
                                    "uniform_texel_buffer", "storage_texel_buffer", "sampler"});
}

std::string_view name(PushConstantKind kind) {
  return pick(kind, std::array{"data_address", "printf_address", "global_offset", "global_size", "enqueued_local_size",
                               "group_count", "region_offset", "region_group_offset"});
}

std::string toJson(const Reflection& reflection) {
  return profile::jsonDocument("ocl2spv-reflection", kReportVersion, [&](json::OStream& out) {
    out.attribute("spirvVersion", name(reflection.spirvVersion));
    out.attribute("addressBits", reflection.addressBits);
    out.attribute("capabilities", jsonTexts(reflection.capabilities));
    out.attribute("spirvExtensions", jsonTexts(reflection.spirvExtensions));
    writeObjects(out, "specializationConstants", reflection.specializationConstants, writeConstant);
    writeObjects(out, "kernels", reflection.kernels, writeKernel);
    if (reflection.vulkan) out.attributeObject("vulkan", [&] { writeInterface(out, *reflection.vulkan); });
  });
}

std::string toTable(const Reflection& reflection) {
  const std::size_t count = reflection.kernels.size();
  std::string text = "SPIR-V " + name(reflection.spirvVersion) + ", " + to_string(reflection.addressBits) +
                     "-bit addresses, " + to_string(count) + (count == 1 ? " kernel\n" : " kernels\n");
  for (const Kernel& kernel : reflection.kernels) {
    text += "\nkernel " + visibleLine(kernel.name) + "\n";
    if (!kernel.arguments.empty()) text += argumentTable(kernel.arguments) + "\n";
    text += factTable(kernel);
  }
  return text;
}

}  // namespace ocl2spv
