#include "lower/execution_modes.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "ir/fallback_notes.h"
#include "ir/metadata.h"
#include "spirv/facts.h"

namespace ocl2spv::lower {
namespace {

using spv::ExecutionMode;
using Modes = std::map<ExecutionMode, std::vector<spirv::Operand>>;

struct NumberedMode {
  ExecutionMode mode;
  unsigned numbers;
  llvm::StringLiteral attachment;
};

constexpr auto kNumberedModes = std::to_array<NumberedMode>({
    {.mode = ExecutionMode::LocalSize, .numbers = 3, .attachment = "reqd_work_group_size"},
    {.mode = ExecutionMode::LocalSizeHint, .numbers = 3, .attachment = "work_group_size_hint"},
    {.mode = ExecutionMode::SubgroupSize, .numbers = 1, .attachment = "intel_reqd_sub_group_size"},
    {.mode = ExecutionMode::SubgroupsPerWorkgroup, .numbers = 1, .attachment = "reqd_num_sub_groups"},
    {.mode = ExecutionMode::MaxWorkgroupSizeINTEL, .numbers = 3, .attachment = "max_work_group_size"},
});

/// A kernel has at most one mode of each subject for each width of floats.
enum class FloatSubject : std::uint8_t { Denormals, Specials, Rounding, Standard };

struct FloatMode {
  ExecutionMode mode;
  spv::Capability capability;
  FloatSubject subject;
  bool isOpenClsOwn = false;  ///< It holds without being said.
};

constexpr auto kFloatModes = [] {
  using enum FloatSubject;
  using spv::Capability;
  return std::to_array<FloatMode>({
      {ExecutionMode::DenormPreserve, Capability::DenormPreserve, Denormals},
      {ExecutionMode::DenormFlushToZero, Capability::DenormFlushToZero, Denormals},
      {ExecutionMode::SignedZeroInfNanPreserve, Capability::SignedZeroInfNanPreserve, Specials, true},
      {ExecutionMode::RoundingModeRTE, Capability::RoundingModeRTE, Rounding, true},
      {ExecutionMode::RoundingModeRTZ, Capability::RoundingModeRTZ, Rounding},
      {ExecutionMode::RoundingModeRTPINTEL, Capability::RoundToInfinityINTEL, Rounding},
      {ExecutionMode::RoundingModeRTNINTEL, Capability::RoundToInfinityINTEL, Rounding},
      {ExecutionMode::FloatingPointModeALTINTEL, Capability::FloatingPointModeINTEL, Standard},
      {ExecutionMode::FloatingPointModeIEEEINTEL, Capability::FloatingPointModeINTEL, Standard, true},
  });
}();

using FloatModes = std::map<std::pair<FloatSubject, std::uint32_t>, const FloatMode*>;

/// False if the request is for another kind of mode.
bool addFloatMode(const llvm::MDNode& request, FloatModes& modes) {
  const auto* row = std::ranges::find_if(
      kFloatModes, [&](const FloatMode& one) { return integerAt(request, 1) == static_cast<std::uint64_t>(one.mode); });
  if (row == kFloatModes.end()) return false;
  const std::string subject = "the mode " + spirv::describe(grammar::Kind::ExecutionMode, row->mode);
  const std::uint64_t width = integerAt(request, 2).value_or(0);
  if (width != 16 && width != 32 && width != 64)
    throw Refusal(Code::InvalidIr, subject + " needs the width of a float");
  if (modes.try_emplace({row->subject, static_cast<std::uint32_t>(width)}, row).first->second != row)
    throw Refusal(Code::InvalidIr, subject + " contradicts another for " + std::to_string(width) + "-bit floats");
  return true;
}

bool holdsAnyway(const FloatMode& row, std::uint32_t width) {
  return row.isOpenClsOwn || (row.mode == ExecutionMode::DenormPreserve && width == 64);
}

void writeFloatModes(spirv::Module& module, spirv::Id kernel, const FloatModes& modes) {
  for (const auto& [key, row] : modes) {
    const std::uint32_t width = key.second;
    if (holdsAnyway(*row, width) && !module.rules().grantsCapability(row->capability)) continue;
    try {
      module.require(row->capability);
    } catch (const MissingFeature& missing) {
      throw missing.of("the mode " + spirv::describe(grammar::Kind::ExecutionMode, row->mode));
    }
    module.executionMode(kernel, row->mode, {spirv::Literal{width}});
  }
}

/// Halves as bits are computed as floats, and always rounded to nearest with their subnormals.
void checkModesOfHalves(const llvm::Module& source, const FloatModes& modes) {
  const auto usesBits = [](const llvm::Function& one) { return llvm::is_contained(fallbacksIn(one), "half"); };
  for (const auto& [key, row] : modes) {
    const auto [subject, width] = key;
    const bool matters = width == 16 || (width == 32 && subject != FloatSubject::Denormals);
    if (matters && !row->isOpenClsOwn && row->mode != ExecutionMode::DenormPreserve && llvm::any_of(source, usesBits))
      throw MissingFeature("cl_khr_fp16").of("half under " + spirv::describe(grammar::Kind::ExecutionMode, row->mode));
  }
}

// SYCL leaves trailing dimensions out, and they are 1.
std::vector<spirv::Operand> sizesIn(const llvm::MDNode& node, unsigned first, const NumberedMode& mode) {
  if (node.getNumOperands() <= first || node.getNumOperands() > first + mode.numbers) {
    throw Refusal(Code::InvalidIr, mode.attachment.str() + " has the wrong number of operands");
  }
  std::vector<spirv::Operand> sizes;
  for (unsigned i = first; i < first + mode.numbers; ++i) {
    const std::uint64_t size = i < node.getNumOperands() ? integerAt(node, i).value_or(0) : 1;
    if (size == 0 || size > std::numeric_limits<std::uint32_t>::max()) {
      throw Refusal(Code::InvalidIr, mode.attachment.str() + " must hold positive 32-bit numbers");
    }
    sizes.emplace_back(spirv::Literal{static_cast<std::uint32_t>(size)});
  }
  return sizes;
}

// The low half is the type of a lane, and the high half their number. Any other value is no hint to anyone.
void setVectorTypeHint(std::uint64_t hint, Modes& modes) {
  constexpr std::uint64_t kLastKind = 6;
  if ((hint & 0xffff) > kLastKind || !llvm::is_contained({0U, 1U, 2U, 3U, 4U, 8U, 16U}, hint >> 16)) return;
  modes[ExecutionMode::VecTypeHint] = {spirv::Literal{static_cast<std::uint32_t>(hint)}};
}

void addVectorTypeHint(const llvm::Function& kernel, Modes& modes) {
  const llvm::Constant* sample = constantAt(kernel.getMetadata("vec_type_hint"), 0);
  if (sample == nullptr) return;
  const llvm::Type* scalar = sample->getType()->getScalarType();
  // In the order of their codes.
  const std::array kinds{scalar->isIntegerTy(8),  scalar->isIntegerTy(16), scalar->isIntegerTy(32),
                         scalar->isIntegerTy(64), scalar->isHalfTy(),      scalar->isFloatTy(),
                         scalar->isDoubleTy()};
  const auto* kind = std::ranges::find(kinds, true);
  if (kind == kinds.end()) return;
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(sample->getType());
  const std::uint64_t lanes = vector != nullptr ? vector->getNumElements() : 0;
  setVectorTypeHint(lanes << 16 | static_cast<std::uint64_t>(kind - kinds.begin()), modes);
}

// An entry of !spirv.ExecutionMode holds a kernel, a mode and the mode's operands.
void addRequestedMode(const llvm::MDNode& request, Modes& modes) {
  const std::uint64_t number = integerAt(request, 1).value_or(0);
  const auto is = [&](ExecutionMode mode) { return number == static_cast<std::uint64_t>(mode); };
  if (is(ExecutionMode::ContractionOff) || is(ExecutionMode::Initializer) || is(ExecutionMode::Finalizer)) {
    modes[static_cast<ExecutionMode>(number)] = {};
    return;
  }
  if (const auto hint = integerAt(request, 2); hint && is(ExecutionMode::VecTypeHint)) {
    setVectorTypeHint(*hint, modes);
    return;
  }
  const auto* known = std::ranges::find_if(kNumberedModes, is, &NumberedMode::mode);
  if (known == kNumberedModes.end()) {
    throw notImplemented("the mode " + spirv::describe(grammar::Kind::ExecutionMode, number) +
                         " of !spirv.ExecutionMode");
  }
  const std::vector<spirv::Operand> sizes = sizesIn(request, 2, *known);
  const auto& earlier = modes.try_emplace(known->mode, sizes).first->second;
  if (known->mode != ExecutionMode::LocalSizeHint &&
      !std::ranges::equal(earlier, sizes, {}, &spirv::Operand::word, &spirv::Operand::word)) {
    throw Refusal(Code::InvalidIr, known->attachment.str() + " is given twice, with different values");
  }
}

/// Vulkan lets a driver do as it likes with what no mode asks for.
void writeShaderFloatModes(spirv::Module& module, spirv::Id kernel, FloatModes modes) {
  const std::optional<DeviceProfile>& device = module.rules().device();
  const auto nameOf = [](const FloatMode& row, std::uint32_t width) {
    return spirv::describe(grammar::Kind::ExecutionMode, row.mode) + std::to_string(width);
  };
  const auto isOffered = [&](const FloatMode& row, std::uint32_t width) {
    return !device || llvm::is_contained(device->floatControls, nameOf(row, width));
  };
  std::erase_if(modes, [](const auto& entry) { return entry.second->isOpenClsOwn || entry.first.second == 16; });
  for (const auto& [key, row] : modes) {
    // The math library counts on rounding to nearest.
    if (key.first != FloatSubject::Denormals)
      throw notImplemented("the mode " + nameOf(*row, key.second) + " for Vulkan");
    if (!isOffered(*row, key.second))
      throw MissingFeature("the mode " + nameOf(*row, key.second) + " (not on the device)");
  }
  for (const FloatMode& row : kFloatModes) {
    for (const std::uint32_t width : {16, 32, 64}) {
      const bool isUsual = row.isOpenClsOwn && row.subject != FloatSubject::Standard &&
                           (width == 32 || (width == 64 && module.has(spv::Capability::Float64)));
      if (device ? isOffered(row, width) : isUsual) modes.try_emplace({row.subject, width}, &row);
    }
  }
  for (const auto& [key, row] : modes) module.executionMode(kernel, row->mode, {spirv::Literal{key.second}});
}

/// The host sets the sizes of a shader's groups, as its description says.
void keepShaderModes(Modes& modes) {
  using enum ExecutionMode;
  for (const ExecutionMode hint : {LocalSizeHint, VecTypeHint, ContractionOff, SubgroupSize}) modes.erase(hint);
  for (const auto& [mode, operands] : modes) {
    if (mode != LocalSize)
      throw MissingFeature("the mode " + spirv::describe(grammar::Kind::ExecutionMode, mode) + " (not in Vulkan)");
  }
}

}  // namespace

bool changesFloats(const llvm::MDNode& request) {
  FloatModes modes;
  return addFloatMode(request, modes) && !holdsAnyway(*modes.begin()->second, modes.begin()->first.second);
}

void writeExecutionModes(spirv::Module& module, FunctionRecord& kernel, llvm::ArrayRef<const llvm::MDNode*> requests) {
  Modes modes;
  for (const NumberedMode& mode : kNumberedModes) {
    if (const llvm::MDNode* node = kernel.source->getMetadata(mode.attachment))
      modes[mode.mode] = sizesIn(*node, 0, mode);
  }
  addVectorTypeHint(*kernel.source, modes);
  if (kernel.contraction.isForbidden()) modes[ExecutionMode::ContractionOff] = {};
  FloatModes floatModes;
  for (const llvm::MDNode* request : requests) {
    if (!addFloatMode(*request, floatModes)) addRequestedMode(*request, modes);
  }
  // A promise that only helps the driver to optimise.
  if (!module.rules().grantsCapability(spv::Capability::KernelAttributesINTEL))
    modes.erase(ExecutionMode::MaxWorkgroupSizeINTEL);
  // SPIR-V allows only one of the two, and a required size leaves nothing to hint at.
  if (modes.contains(ExecutionMode::LocalSize)) modes.erase(ExecutionMode::LocalSizeHint);
  if (const auto size = modes.find(ExecutionMode::LocalSize); size != modes.end()) kernel.workGroupSize = size->second;
  if (const auto size = modes.find(ExecutionMode::SubgroupSize); size != modes.end())
    kernel.subGroupSize = size->second.front().word;
  if (module.isShader()) keepShaderModes(modes);
  for (const auto& [mode, operands] : modes) module.executionMode(kernel.entryId, mode, operands);
  if (module.rules().keepsHalvesAsBits()) checkModesOfHalves(*kernel.source->getParent(), floatModes);
  module.isShader() ? writeShaderFloatModes(module, kernel.entryId, floatModes)
                    : writeFloatModes(module, kernel.entryId, floatModes);
}

}  // namespace ocl2spv::lower
