#include "spirv/requirements.h"

#include <algorithm>
#include <array>

#include "target/vulkan.h"

namespace ocl2spv::spirv {
namespace {

using enum spv::Op;
using grammar::Kind;
using spv::Capability;

template <typename Item>
void addOnce(std::vector<Item>& list, Item item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

/// Of the grammar's alternatives, one that the module has anyway is best, and then the first that OpenCL knows.
void addEntry(Needs& needs, const grammar::Entry& entry, std::uint32_t moduleVersion) {
  const auto choices = entry.capabilities();
  const auto isThere = [&](Capability one) {
    return one == Capability::Kernel || one == Capability::Addresses || needs.has(one);
  };
  if (std::ranges::none_of(choices, isThere)) {
    const auto suits = [&](Capability one) { return choices.size() == 1 || target::factsOf(one).isOpenCl; };
    if (const auto chosen = std::ranges::find_if(choices, suits); chosen != choices.end()) needs.add(*chosen);
  }
  const std::uint32_t core = version1(entry.minorVersion);
  if (entry.extension().empty()) {
    if (entry.minorVersion != grammar::kNoVersion) needs.version = std::max(needs.version, core);
  } else if (const Extension extension = target::extensionOf(entry); !extension.empty() && moduleVersion < core) {
    addOnce(needs.extensions, extension);
  }
}

// The functions from here to addOverlay hold what only the prose of SPIR-V or of OpenCL's environment says.

void addAtomic(Needs& needs, Instruction atomic, Instruction type) {
  using enum spv::Capability;
  constexpr std::array kSums{AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT};
  constexpr std::array kExtrema{AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT};
  const std::uint32_t width = type.is(OpTypeInt) || type.is(OpTypeFloat) ? type.operand(0) : 0;
  if (atomic.is(OpAtomicFAddEXT) || atomic.is(OpAtomicFMinEXT) || atomic.is(OpAtomicFMaxEXT)) {
    needs.add((atomic.is(OpAtomicFAddEXT) ? kSums : kExtrema)[std::min(width / 32, 2U)]);
  } else if (width == 64) {
    needs.add(Int64Atomics);
  } else if (type.is(OpTypeFloat) && width == 16) {
    needs.add("cl_ext_float_atomics");
  }
}

void addImageAccess(Needs& needs, const Definitions& module, Instruction access) {
  const auto lod = access.lodOperand();
  if (access.is(OpImageWrite)) {
    if (lod) needs.add(Capability::ImageMipmap);
    if (module.typeOf(access.operand(0)).operand<spv::Dim>(1) == spv::Dim::Dim3D) needs.add("cl_khr_3d_image_writes");
    return;
  }
  const bool hasGradients = (access.operand(2) & static_cast<std::uint32_t>(spv::ImageOperandsMask::Grad)) != 0;
  if (hasGradients || (lod && module.constant(access.operand(*lod)) != 0U)) needs.add("cl_khr_mipmap_image");
}

Capability dotProductInput(const Definitions& module, Instruction factor) {
  if (!factor.is(OpTypeVector)) return Capability::DotProductInput4x8BitPacked;
  const bool isFourBytes = factor.operand(1) == 4 && module.scalarOf(factor).operand(0) == 8;
  return isFourBytes ? Capability::DotProductInput4x8Bit : Capability::DotProductInputAll;
}

void addOverlay(Needs& needs, const Definitions& module, Instruction instruction, const grammar::Entry& entry) {
  const auto takes = [&](Capability capability) { return std::ranges::count(entry.capabilities(), capability) != 0; };
  const std::uint32_t first = instruction.operand(0);
  switch (instruction.opcode()) {
    case OpTypeInt:
      if (first == 8) needs.add(Capability::Int8);
      if (first == 16) needs.add(Capability::Int16);
      if (first == 64) needs.add(Capability::Int64);
      return;
    case OpTypeFloat:
      if (first == 16) needs.add(instruction.operandCount() == 1 ? Capability::Float16Buffer : newer::BFloat16TypeKHR);
      if (first == 64) needs.add(Capability::Float64);
      return;
    case OpTypeVector:
      if (instruction.operand(1) > 4) needs.add(Capability::Vector16);
      return;
    case OpTypeImage:
      needs.add(Capability::ImageBasic);  // The validator wants it before those that build on it.
      if (instruction.operand<spv::AccessQualifier>(7) == spv::AccessQualifier::ReadWrite)
        needs.add(Capability::ImageReadWrite);
      if (instruction.operand(2) == 1) needs.add("cl_khr_depth_images");
      if (instruction.operand(4) == 1) needs.add("cl_khr_gl_msaa_sharing");
      return;
    case OpTypeSampler:
    case OpTypeSampledImage: return needs.add(Capability::ImageBasic);
    case OpImageQueryLevels: return needs.add("cl_khr_mipmap_image");
    case OpDecorate:
      if (instruction.operand<spv::Decoration>(1) == spv::Decoration::BuiltIn &&
          instruction.operand<spv::BuiltIn>(2) >= spv::BuiltIn::SubgroupSize &&
          instruction.operand<spv::BuiltIn>(2) <= spv::BuiltIn::SubgroupLocalInvocationId) {
        needs.add("cl_khr_subgroups");
      }
      return;
    default: break;
  }
  if (instruction.isAtomic()) addAtomic(needs, instruction, module.pointeeOf(first));
  if (instruction.imageMaskOperand()) addImageAccess(needs, module, instruction);
  if (takes(Capability::DotProduct)) needs.add(dotProductInput(module, module.typeOf(first)));
  const auto scope = instruction.hasExecutionScope() ? module.scope(first) : std::nullopt;
  if (scope == spv::Scope::Subgroup) needs.add("cl_khr_subgroups");
  if (scope == spv::Scope::Workgroup && (takes(Capability::Groups) || takes(Capability::GroupUniformArithmeticKHR)))
    needs.add("__opencl_c_work_group_collective_functions");
}

/// What Vulkan cannot have is added too, for the target to refuse.
void addShaderEntry(Needs& needs, const grammar::Entry& entry) {
  const auto choices = entry.capabilities();
  if (choices.empty() || std::ranges::count(choices, Capability::Shader) != 0) return;
  const auto known =
      std::ranges::find_if(choices, [](Capability one) { return target::vulkanFeatureFor(one).has_value(); });
  needs.add(known != choices.end() ? *known : choices.front());
}

Needs shaderNeedsOf(const Definitions& module, Instruction instruction) {
  Needs needs;
  const grammar::Entry* entry = grammar::find(instruction.opcode());
  if (entry == nullptr) return needs;
  if (instruction.isBetween(OpTypeInt, OpTypeVector) || instruction.isAtomic())
    addOverlay(needs, module, instruction, *entry);
  if (instruction.is(OpTypeImage)) needs.add("__opencl_c_images");
  if (instruction.is(OpImageRead)) needs.add(Capability::StorageImageReadWithoutFormat);
  if (instruction.is(OpImageWrite)) needs.add(Capability::StorageImageWriteWithoutFormat);
  if (instruction.is(OpTypeImage) && instruction.operand(5) == 2) {
    if (instruction.operand<spv::Dim>(1) == spv::Dim::Dim1D) needs.add(Capability::Image1D);
    if (instruction.operand<spv::Dim>(1) == spv::Dim::Buffer) needs.add(Capability::ImageBuffer);
  }
  addShaderEntry(needs, *entry);
  instruction.forEachOperand([&](Kind kind, std::uint32_t word) {
    const grammar::Entry* enumerant = kind != Kind::Capability ? grammar::find(kind, word) : nullptr;
    if (enumerant != nullptr) addShaderEntry(needs, *enumerant);
  });
  return needs;
}

}  // namespace

void Needs::add(Capability capability) { addOnce(capabilities, capability); }
void Needs::add(target::Feature feature) { addOnce(features, feature); }
bool Needs::has(Capability capability) const { return std::ranges::count(capabilities, capability) != 0; }

Needs& Needs::operator|=(const Needs& other) {
  for (const Capability capability : other.capabilities) add(capability);
  for (const target::Feature feature : other.features) add(feature);
  for (const Extension extension : other.extensions) addOnce(extensions, extension);
  version = std::max(version, other.version);
  return *this;
}

Needs needsOf(const Definitions& module, Instruction instruction) {
  if (module.isShader()) return shaderNeedsOf(module, instruction);
  Needs needs;
  if (const grammar::Entry* entry = grammar::find(instruction.opcode())) {
    // The opcode comes last, since its operands may have chosen among its capabilities.
    addOverlay(needs, module, instruction, *entry);
    instruction.forEachOperand([&](Kind kind, std::uint32_t word) {
      const grammar::Entry* enumerant = kind != Kind::Capability ? grammar::find(kind, word) : nullptr;
      if (enumerant != nullptr) addEntry(needs, *enumerant, module.version());
    });
    addEntry(needs, *entry, module.version());
  }
  if (instruction.resultType() == 0 || instruction.is(OpFunction) || !module.mayHaveHalves()) return needs;
  const Instruction lane = module.scalarOf(module.definition(instruction.resultType()));
  if (lane.is(OpTypeFloat) && lane.operand(0) == 16 && lane.operandCount() == 1) needs.add(Capability::Float16);
  return needs;
}

bool hasFixedNeeds(spv::Op opcode) {
  const grammar::Entry* entry = grammar::find(opcode);
  return entry == nullptr || std::ranges::none_of(entry->parameters(), [](grammar::Parameter parameter) {
           const grammar::Category category = grammar::categoryOf(parameter.kind);
           // Every atomic has a scope.
           return category == grammar::Category::BitEnum || category == grammar::Category::ValueEnum ||
                  parameter.kind == Kind::IdScope || parameter.kind == Kind::IdExecutionScope;
         });
}

}  // namespace ocl2spv::spirv
