#include "inspect/needs.h"

#include <cstddef>

#include "spirv/requirements.h"
#include "target/features.h"

namespace ocl2spv::inspect {
namespace {

using enum spv::Op;
using spv::Capability;

constexpr target::Feature kSubGroups = "cl_khr_subgroups";

std::optional<std::size_t> positionOf(Capability capability) {
  const target::CapabilityFacts* row = target::findCapability(capability);
  return row != nullptr ? std::optional<std::size_t>(row - target::knownCapabilities().data()) : std::nullopt;
}

Capability byWidth(std::uint32_t width, Capability for16, Capability for32, Capability for64) {
  if (width == 16) return for16;
  return width == 32 ? for32 : for64;
}

void addImageType(Needs& needs, Instruction type) {
  const auto dimension = type.operand<spv::Dim>(1);
  if (dimension == spv::Dim::Dim1D) needs.add(Capability::Sampled1D);
  if (dimension == spv::Dim::Buffer) needs.add(Capability::SampledBuffer);
  if (type.operand(2) == 1) needs.add("cl_khr_depth_images");
  if (type.operand(4) == 1) needs.add("cl_khr_gl_msaa_sharing");
  if (type.operand<spv::AccessQualifier>(7) == spv::AccessQualifier::ReadWrite) needs.add(Capability::ImageReadWrite);
}

void addType(Needs& needs, Instruction type) {
  const std::uint32_t first = type.operand(0);
  switch (type.opcode()) {
    case OpTypeInt:
      if (first == 8) needs.add(Capability::Int8);
      if (first == 16) needs.add(Capability::Int16);
      if (first == 64) needs.add(Capability::Int64);
      break;
    case OpTypeFloat:
      if (first == 16) needs.add(Capability::Float16Buffer);
      if (first == 64) needs.add(Capability::Float64);
      break;
    case OpTypeVector:
      if (type.operand(1) > 4) needs.add(Capability::Vector16);
      break;
    case OpTypePointer:
      if (type.operand<spv::StorageClass>(0) == spv::StorageClass::Generic) needs.add(Capability::GenericPointer);
      break;
    case OpTypeImage: addImageType(needs, type); break;
    default: break;
  }
}

void addBuiltInVariable(Needs& needs, Instruction decoration) {
  const auto builtIn = decoration.operand<spv::BuiltIn>(2);
  if (const auto capability = spirv::requirementOf(builtIn).capability) needs.add(*capability);
  if (builtIn >= spv::BuiltIn::SubgroupSize && builtIn <= spv::BuiltIn::SubgroupLocalInvocationId)
    needs.add(kSubGroups);
}

void addAtomic(Needs& needs, const Binary& binary, Instruction atomic) {
  using enum spv::Capability;
  const Instruction type = binary.pointeeOf(atomic.operand(0));
  const std::uint32_t width = type.operand(0);
  if (atomic.is(OpAtomicFAddEXT)) {
    needs.add(byWidth(width, AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT));
  } else if (atomic.isBetween(OpAtomicFMinEXT, OpAtomicFMaxEXT)) {
    needs.add(byWidth(width, AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT));
  } else if (width == 64) {
    needs.add(Int64Atomics);
  } else if (type.is(OpTypeFloat) && width == 16) {
    needs.add("cl_ext_float_atomics");
  }
}

void addGroup(Needs& needs, const Binary& binary, Instruction instruction) {
  const auto scope = scopeOf(binary, instruction.operand(0));
  if (scope == spv::Scope::Subgroup) needs.add(kSubGroups);
  if (scope == spv::Scope::Workgroup && instruction.isBetween(OpGroupAll, OpGroupSMax)) {
    needs.add("__opencl_c_work_group_collective_functions");
  }
  if (instruction.isBetween(OpGroupNonUniformIAdd, OpGroupNonUniformLogicalXor)) {
    const bool isClustered = instruction.operand<spv::GroupOperation>(1) == spv::GroupOperation::ClusteredReduce;
    needs.add(isClustered ? Capability::GroupNonUniformClustered : Capability::GroupNonUniformArithmetic);
  }
}

void addImageAccess(Needs& needs, const Binary& binary, Instruction access) {
  const auto lod = lodOperand(access);
  if (access.is(OpImageWrite)) {
    if (lod) needs.add(Capability::ImageMipmap);
    if (binary.typeOf(access.operand(0)).operand<spv::Dim>(1) == spv::Dim::Dim3D) needs.add("cl_khr_3d_image_writes");
    return;
  }
  const bool hasGradients = (access.operand(2) & static_cast<std::uint32_t>(spv::ImageOperandsMask::Grad)) != 0;
  if (hasGradients || (lod && binary.constant(access.operand(*lod)) != 0U)) needs.add("cl_khr_mipmap_image");
}

void addDotProduct(Needs& needs, const Binary& binary, Instruction product) {
  const Instruction type = binary.typeOf(product.operand(0));
  if (!type.is(OpTypeVector)) {
    needs.add(Capability::DotProductInput4x8BitPacked);
  } else if (type.operand(1) == 4 && binary.scalarOf(type).operand(0) == 8) {
    needs.add(Capability::DotProductInput4x8Bit);
  } else {
    needs.add(Capability::DotProductInputAll);
  }
}

}  // namespace

void Needs::add(Capability capability) {
  if (const auto position = positionOf(capability)) capabilities_.set(*position);
}

void Needs::add(target::Feature feature) { features_.set(feature.number - 1); }

Needs& Needs::operator|=(const Needs& other) {
  capabilities_ |= other.capabilities_;
  features_ |= other.features_;
  return *this;
}

bool Needs::has(Capability capability) const {
  const auto position = capabilities_.any() ? positionOf(capability) : std::nullopt;
  return position && capabilities_.test(*position);
}

std::vector<target::Feature> Needs::features() const {
  std::vector<target::Feature> names;
  if (features_.none()) return names;
  const auto& known = target::kFeatures;
  for (std::size_t position = 0; position < known.size(); ++position) {
    if (features_.test(position)) names.push_back(target::Feature::find(known[position].name));
  }
  return names;
}

Needs needsOf(const Binary& binary, Instruction instruction) {
  Needs needs;
  if (const auto capability = spirv::requirementOf(instruction.opcode()).capability) needs.add(*capability);
  const Instruction lane = binary.scalarOf(binary.definition(instruction.resultType()));
  if (lane.is(OpTypeFloat) && lane.operand(0) == 16) needs.add(Capability::Float16);

  if (instruction.isBetween(OpTypeInt, OpTypePointer)) {
    addType(needs, instruction);
  } else if (instruction.is(OpVariable)) {
    const Instruction builtIn = binary.decoration(instruction.result(), spv::Decoration::BuiltIn);
    if (builtIn.is(OpDecorate)) addBuiltInVariable(needs, builtIn);
  } else if (instruction.isAtomic()) {
    addAtomic(needs, binary, instruction);
  } else if (hasExecutionScope(instruction)) {
    addGroup(needs, binary, instruction);
  } else if (imageMaskOperand(instruction)) {
    addImageAccess(needs, binary, instruction);
  } else if (instruction.is(OpImageQueryLevels)) {
    needs.add("cl_khr_mipmap_image");
  } else if (instruction.isBetween(OpSDot, OpSUDotAccSat)) {
    addDotProduct(needs, binary, instruction);
  }
  return needs;
}

bool hasExecutionScope(Instruction instruction) {
  return instruction.is(OpControlBarrier) || instruction.isBetween(OpGroupAsyncCopy, OpGroupSMax) ||
         instruction.isBetween(OpGroupReserveReadPipePackets, OpGroupCommitWritePipe) ||
         instruction.isBetween(OpGroupNonUniformElect, OpGroupNonUniformQuadSwap) ||
         instruction.is(OpGroupNonUniformRotateKHR) || instruction.isBetween(OpGroupIMulKHR, OpGroupLogicalXorKHR);
}

std::optional<spv::Scope> scopeOf(const Binary& binary, std::uint32_t id) {
  const auto bits = binary.constant(id);
  return bits ? std::optional(static_cast<spv::Scope>(*bits)) : std::nullopt;
}

std::optional<std::size_t> imageMaskOperand(Instruction instruction) {
  if (instruction.is(OpImageWrite)) return 3;
  if (instruction.is(OpImageRead) || instruction.is(OpImageSampleExplicitLod)) return 2;
  return std::nullopt;
}

std::optional<std::size_t> lodOperand(Instruction instruction) {
  const auto position = imageMaskOperand(instruction);
  if (!position) return std::nullopt;
  // Operands follow in the order of their bits. Only Bias, which these instructions do not take, would go before Lod.
  constexpr auto kLod = static_cast<std::uint32_t>(spv::ImageOperandsMask::Lod);
  constexpr auto kBias = static_cast<std::uint32_t>(spv::ImageOperandsMask::Bias);
  const bool hasLod = (instruction.operand(*position) & (kLod | kBias)) == kLod;
  return hasLod && *position + 1 < instruction.operandCount() ? std::optional(*position + 1) : std::nullopt;
}

}  // namespace ocl2spv::inspect
