#include "capi/options.h"

#include <ocl2spv/passes.hpp>
#include <ocl2spv/query_device.hpp>

#include <cstddef>
#include <exception>
#include <new>
#include <utility>

#include "target/emulation.h"

namespace ocl2spv::capi {
namespace {

[[noreturn]] void refuse(const std::string& reason) { throw Refusal(Code::InvalidOption, reason); }

std::string checkedText(const char* text, const char* what) {
  if (text == nullptr) refuse(std::string("null was given for ") + what);
  return text;
}

template <class Enum>
Enum checkedEnum(std::uint32_t value, Enum last, const char* what) {
  if (value > static_cast<std::uint32_t>(last)) refuse(std::to_string(value) + " is not " + what);
  return static_cast<Enum>(value);
}

SpirvVersion checkedVersion(std::uint32_t major, std::uint32_t minor) {
  const std::string text = std::to_string(major) + "." + std::to_string(minor);
  const std::optional<SpirvVersion> version = parseSpirvVersion(text);
  if (!version) refuse(text + " is not a SPIR-V version");
  return *version;
}

CustomBuiltin customBuiltin(const ocl2spv_builtin& given) {
  // A release that adds fields must go on taking this size. A larger one asks for something that is unknown here.
  if (given.struct_size != sizeof given) refuse("the struct_size of a builtin is not one that this release knows");
  CustomBuiltin builtin = {.name = checkedText(given.name, "a builtin's name"),
                           .kind = checkedEnum(given.kind, CustomBuiltin::Kind::Import, "a kind of builtin"),
                           .opcode = given.opcode};
  if (given.parameters != nullptr) builtin.parameters = given.parameters;
  if (given.instruction_set != nullptr) builtin.instructionSet = given.instruction_set;
  if (given.operands != nullptr) builtin.operands.emplace();
  for (const ocl2spv_operand& operand : checkedArray(given.operands, given.operand_count, "the operands")) {
    builtin.operands->push_back(
        {checkedEnum(operand.kind, CustomOperand::Kind::Literal, "a kind of operand"), operand.value});
  }
  const auto capabilities = checkedArray(given.capabilities, given.capability_count, "the capabilities");
  builtin.capabilities.assign(capabilities.begin(), capabilities.end());
  for (const char* name : checkedArray(given.spirv_extensions, given.spirv_extension_count, "the extensions")) {
    builtin.spirvExtensions.push_back(checkedText(name, "an extension's name"));
  }
  if (given.spirv_major != 0) builtin.spirvVersion = checkedVersion(given.spirv_major, given.spirv_minor);
  return builtin;
}

/// Runs a setter, and remembers why it failed.
template <class Setter>
bool change(ocl2spv_options* handle, Setter setter) noexcept {
  if (handle == nullptr) return false;
  try {
    try {
      setter(handle->options);
      return true;
    } catch (const Refusal& refusal) {
      handle->diagnostics.push_back({.code = refusal.code(), .message = refusal.what()});
    }
  } catch (const std::exception&) {
    handle->ranOutOfMemory = true;
  }
  return false;
}

/// `set` gives the options one device, which then joins the earlier ones.
template <class Setter>
bool addDevice(ocl2spv_options* handle, Setter set) {
  std::optional<DeviceProfile> earlier;
  return change(handle, [&](Options& to) { earlier = to.target.device; }) && set() && change(handle, [&](Options& to) {
           if (!earlier) return;
           ParsedDeviceProfile common = commonProfile({*earlier, *to.target.device});
           if (!common.profile) refuse(common.diagnostics.front().message);
           to.target.device = std::move(common.profile);
         });
}

static_assert(OCL2SPV_DEBUG_INFO_FORCED == static_cast<int>(DebugInfo::Forced));
static_assert(OCL2SPV_DEBUG_FORMAT_NON_SEMANTIC_200 == static_cast<int>(DebugFormat::NonSemantic200));
static_assert(OCL2SPV_BUILTIN_EXTENDED_INSTRUCTION == static_cast<int>(CustomBuiltin::Kind::ExtendedInstruction));
static_assert(OCL2SPV_OPERAND_CONSTANT == static_cast<int>(CustomOperand::Kind::Constant));

}  // namespace

DeviceProfile checkedDevice(_cl_device_id* device, ocl2spv_get_device_info getInfo) {
  if (getInfo == nullptr) refuse("null was given for clGetDeviceInfo");
  DeviceProfile profile = queryDevice(device, getInfo);
  if (profile.addressBits == 0) refuse("the device does not answer clGetDeviceInfo");
  return profile;
}

}  // namespace ocl2spv::capi

using ocl2spv::Options;
using namespace ocl2spv::capi;

ocl2spv_options* ocl2spv_options_create() { return new (std::nothrow) ocl2spv_options; }

void ocl2spv_options_destroy(ocl2spv_options* options) { delete options; }

bool ocl2spv_options_set_environment(ocl2spv_options* options, const char* environment) {
  return change(options, [&](Options& to) {
    const auto parsed = ocl2spv::parseEnvironment(checkedText(environment, "the environment"));
    if (!parsed) refuse(std::string("'") + environment + "' is not an environment");
    to.target.environment = *parsed;
  });
}

bool ocl2spv_options_set_max_spirv_version(ocl2spv_options* options, uint32_t major, uint32_t minor) {
  return change(options, [&](Options& to) { to.target.maxSpirvVersion = checkedVersion(major, minor); });
}

bool ocl2spv_options_set_spirv_extension(ocl2spv_options* options, const char* name, bool allowed) {
  return change(options, [&](Options& to) {
    ocl2spv::SpirvExtensions& extensions = to.target.spirvExtensions;
    if (name == nullptr) {
      extensions.others = allowed;
      return;
    }
    std::erase(allowed ? extensions.denied : extensions.allowed, name);
    (allowed ? extensions.allowed : extensions.denied).emplace_back(name);
  });
}

bool ocl2spv_options_set_device_profile(ocl2spv_options* options, const char* json, size_t size) {
  const bool wasRead = change(options, [&](Options& to) {
    const auto text = checkedArray(json, size, "the device profile");
    ocl2spv::ParsedDeviceProfile parsed = ocl2spv::parseDeviceProfile({text.data(), text.size()}, "device profile");
    options->diagnostics.insert(options->diagnostics.end(), parsed.diagnostics.begin(), parsed.diagnostics.end());
    to.target.device = std::move(parsed.profile);
  });
  return wasRead && options->options.target.device;
}

bool ocl2spv_options_set_device(ocl2spv_options* options, _cl_device_id* device, ocl2spv_get_device_info get_info) {
  return change(options, [&](Options& to) { to.target.device = checkedDevice(device, get_info); });
}

bool ocl2spv_options_add_device_profile(ocl2spv_options* options, const char* json, size_t size) {
  return addDevice(options, [&] { return ocl2spv_options_set_device_profile(options, json, size); });
}

bool ocl2spv_options_add_device(ocl2spv_options* options, _cl_device_id* device, ocl2spv_get_device_info get_info) {
  return addDevice(options, [&] { return ocl2spv_options_set_device(options, device, get_info); });
}

bool ocl2spv_options_set_fallbacks(ocl2spv_options* options, bool use) {
  return change(options, [&](Options& to) { to.target.usesFallbacks = use; });
}

bool ocl2spv_options_add_emulated(ocl2spv_options* options, const char* name) {
  return change(options, [&](Options& to) {
    ocl2spv::target::emulatedNames({checkedText(name, "an extension's name")});  // It may refuse.
    to.target.emulated.emplace_back(name);
  });
}

bool ocl2spv_options_set_library(ocl2spv_options* options, bool library) {
  return change(options, [&](Options& to) { to.library = library; });
}

bool ocl2spv_options_add_kernel(ocl2spv_options* options, const char* name) {
  return change(options, [&](Options& to) { to.kernels.push_back(checkedText(name, "a kernel's name")); });
}

bool ocl2spv_options_add_imported_intrinsic(ocl2spv_options* options, const char* prefix) {
  return change(options, [&](Options& to) { to.importedIntrinsics.push_back(checkedText(prefix, "a prefix")); });
}

bool ocl2spv_options_set_keep_names(ocl2spv_options* options, bool keep) {
  return change(options, [&](Options& to) { to.keepNames = keep; });
}

bool ocl2spv_options_set_reflect(ocl2spv_options* options, bool reflect) {
  return change(options, [&](Options& to) { to.reflect = reflect; });
}

bool ocl2spv_options_set_debug_info(ocl2spv_options* options, uint32_t level) {
  return change(options, [&](Options& to) {
    to.debugInfo = checkedEnum(level, ocl2spv::DebugInfo::Forced, "a level of debug information");
  });
}

bool ocl2spv_options_set_debug_pointees(ocl2spv_options* options, bool describe) {
  return change(options, [&](Options& to) { to.debugPointees = describe; });
}

bool ocl2spv_options_set_debug_format(ocl2spv_options* options, uint32_t format) {
  return change(options, [&](Options& to) {
    to.debugFormat = checkedEnum(format, ocl2spv::DebugFormat::NonSemantic200, "a format of debug information");
  });
}

bool ocl2spv_options_set_correctly_rounded_divide_sqrt(ocl2spv_options* options, bool round) {
  return change(options, [&](Options& to) { to.correctlyRoundedDivideSqrt = round; });
}

bool ocl2spv_options_set_allow_recursion(ocl2spv_options* options, bool allow) {
  return change(options, [&](Options& to) { to.allowRecursion = allow; });
}

bool ocl2spv_options_set_preserve_auxiliary_data(ocl2spv_options* options, bool preserve) {
  return change(options, [&](Options& to) { to.preserveAuxiliaryData = preserve; });
}

bool ocl2spv_options_set_aggregate_atomics(ocl2spv_options* options, bool aggregate) {
  return change(options, [&](Options& to) { to.aggregateAtomics = aggregate; });
}

bool ocl2spv_options_set_remarks(ocl2spv_options* options, bool remark) {
  return change(options, [&](Options& to) { to.remarks = remark; });
}

bool ocl2spv_options_set_quirk(ocl2spv_options* options, const char* name, bool on) {
  return change(options, [&](Options& to) {
    const ocl2spv::QuirkChoice choice{checkedText(name, "a quirk's name"), on};
    ocl2spv::listQuirks({.quirks = {choice}});  // Refuses an unknown name.
    to.target.quirks.push_back(choice);
  });
}

bool ocl2spv_options_set_work_group_size(ocl2spv_options* options, uint64_t work_items) {
  return change(options, [&](Options& to) { to.workGroupSize = work_items; });
}

bool ocl2spv_options_set_budget(ocl2spv_options* options, uint64_t base, uint64_t per_input_byte) {
  return change(options, [&](Options& to) {
    to.budgetBase = base;
    to.budgetPerInputByte = per_input_byte;
  });
}

bool ocl2spv_options_set_time_limit(ocl2spv_options* options, uint32_t milliseconds) {
  return change(options, [&](Options& to) { to.timeLimit = std::chrono::milliseconds(milliseconds); });
}

bool ocl2spv_options_set_should_stop(ocl2spv_options* options, bool (*should_stop)(void*), void* data) {
  return change(options, [&](Options& to) {
    to.shouldStop = nullptr;
    if (should_stop != nullptr) to.shouldStop = [=] { return should_stop(data); };
  });
}

bool ocl2spv_options_set_isolation(ocl2spv_options* options, const char* helper, uint32_t time_limit_ms,
                                   uint64_t memory_limit_bytes) {
  return change(options, [&](Options& /*to*/) {
    options->isolation = {.helper = helper != nullptr ? helper : "",
                          .timeLimit = std::chrono::milliseconds(time_limit_ms),
                          .memoryLimitBytes = memory_limit_bytes};
  });
}

bool ocl2spv_options_add_builtin(ocl2spv_options* options, const ocl2spv_builtin* builtin) {
  return change(options, [&](Options& to) {
    to.customBuiltins.push_back(customBuiltin(checkedArray(builtin, 1, "the builtin").front()));
  });
}
