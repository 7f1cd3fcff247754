#include "spirv/requirements.h"

#include <array>

namespace ocl2spv::spirv {
namespace {

using Capability = spv::Capability;
using enum spv::Op;

/// The opcodes from `first` to `last`, which the specification numbers in a row.
struct OpcodeRun {
  spv::Op first;
  spv::Op last;
  Capability capability;
};

constexpr auto kOpcodeRuns = std::to_array<OpcodeRun>({
    {OpTypeImage, OpTypeSampledImage, Capability::ImageBasic},
    {OpTypeDeviceEvent, OpTypeDeviceEvent, Capability::DeviceEnqueue},
    {OpTypeReserveId, OpTypeReserveId, Capability::Pipes},
    {OpTypeQueue, OpTypeQueue, Capability::DeviceEnqueue},
    {OpTypePipe, OpTypePipe, Capability::Pipes},
    {OpConstantSampler, OpConstantSampler, Capability::LiteralSampler},
    {OpBitFieldInsert, OpBitReverse, Capability::BitInstructions},
    {OpGroupAll, OpGroupSMax, Capability::Groups},
    {OpReadPipe, OpGroupCommitWritePipe, Capability::Pipes},
    {OpEnqueueMarker, OpBuildNDRange, Capability::DeviceEnqueue},
    {OpGetKernelLocalSizeForSubgroupCount, OpGetKernelMaxNumSubgroups, Capability::SubgroupDispatch},
    {OpTypeNamedBarrier, OpMemoryNamedBarrier, Capability::NamedBarrier},
    {OpGroupNonUniformElect, OpGroupNonUniformElect, Capability::GroupNonUniform},
    {OpGroupNonUniformAll, OpGroupNonUniformAllEqual, Capability::GroupNonUniformVote},
    {OpGroupNonUniformBroadcast, OpGroupNonUniformBallotFindMSB, Capability::GroupNonUniformBallot},
    {OpGroupNonUniformShuffle, OpGroupNonUniformShuffleXor, Capability::GroupNonUniformShuffle},
    {OpGroupNonUniformShuffleUp, OpGroupNonUniformShuffleDown, Capability::GroupNonUniformShuffleRelative},
    {OpGroupNonUniformRotateKHR, OpGroupNonUniformRotateKHR, Capability::GroupNonUniformRotateKHR},
    {OpSDot, OpSUDotAccSat, Capability::DotProduct},
    {OpReadClockKHR, OpReadClockKHR, Capability::ShaderClockKHR},
    {OpSubgroupShuffleINTEL, OpSubgroupShuffleXorINTEL, Capability::SubgroupShuffleINTEL},
    {OpSubgroupBlockReadINTEL, OpSubgroupBlockWriteINTEL, Capability::SubgroupBufferBlockIOINTEL},
    {OpSubgroupImageBlockReadINTEL, OpSubgroupImageBlockWriteINTEL, Capability::SubgroupImageBlockIOINTEL},
    {OpSubgroupImageMediaBlockReadINTEL, OpSubgroupImageMediaBlockWriteINTEL,
     Capability::SubgroupImageMediaBlockIOINTEL},
    {OpAssumeTrueKHR, OpExpectKHR, Capability::ExpectAssumeKHR},
    {OpGroupIMulKHR, OpGroupLogicalXorKHR, Capability::GroupUniformArithmeticKHR},
});

}  // namespace

Requirement requirementOf(spv::Op opcode) {
  for (const OpcodeRun& run : kOpcodeRuns) {
    if (run.first <= opcode && opcode <= run.last) return {.capability = run.capability};
  }
  return {};
}

Requirement requirementOf(spv::Decoration decoration) {
  switch (decoration) {
    case spv::Decoration::LinkageAttributes: return {.capability = Capability::Linkage};
    case spv::Decoration::MaxByteOffset: return {.version = version1(1)};
    default: return {};
  }
}

Requirement requirementOf(spv::BuiltIn builtIn) {
  const bool isMask = builtIn >= spv::BuiltIn::SubgroupEqMask && builtIn <= spv::BuiltIn::SubgroupLtMask;
  return isMask ? Requirement{.capability = Capability::GroupNonUniformBallot} : Requirement{};
}

Requirement requirementOf(spv::ExecutionMode mode) {
  switch (mode) {
    case spv::ExecutionMode::SubgroupSize:
    case spv::ExecutionMode::SubgroupsPerWorkgroup: return {.capability = Capability::SubgroupDispatch};
    default: return {};
  }
}

Requirement requirementOf(spv::Capability capability) {
  switch (capability) {
    case Capability::SubgroupDispatch:
    case Capability::NamedBarrier: return {.version = version1(1)};
    case Capability::GroupNonUniform:
    case Capability::GroupNonUniformVote:
    case Capability::GroupNonUniformArithmetic:
    case Capability::GroupNonUniformBallot:
    case Capability::GroupNonUniformShuffle:
    case Capability::GroupNonUniformShuffleRelative:
    case Capability::GroupNonUniformClustered: return {.version = version1(3)};
    case Capability::GroupNonUniformRotateKHR: return {.extension = "SPV_KHR_subgroup_rotate", .version = version1(3)};
    case Capability::GroupUniformArithmeticKHR: return {.extension = "SPV_KHR_uniform_group_instructions"};
    case Capability::BitInstructions: return {.extension = "SPV_KHR_bit_instructions"};
    case Capability::DotProduct:
    case Capability::DotProductInputAll:
    case Capability::DotProductInput4x8Bit:
    case Capability::DotProductInput4x8BitPacked: return {.extension = "SPV_KHR_integer_dot_product"};
    case Capability::ExpectAssumeKHR: return {.extension = "SPV_KHR_expect_assume"};
    case Capability::ShaderClockKHR: return {.extension = "SPV_KHR_shader_clock"};
    case Capability::AtomicFloat16AddEXT: return {.extension = "SPV_EXT_shader_atomic_float16_add"};
    case Capability::AtomicFloat32AddEXT:
    case Capability::AtomicFloat64AddEXT: return {.extension = "SPV_EXT_shader_atomic_float_add"};
    case Capability::AtomicFloat16MinMaxEXT:
    case Capability::AtomicFloat32MinMaxEXT:
    case Capability::AtomicFloat64MinMaxEXT: return {.extension = "SPV_EXT_shader_atomic_float_min_max"};
    case Capability::SubgroupShuffleINTEL:
    case Capability::SubgroupBufferBlockIOINTEL:
    case Capability::SubgroupImageBlockIOINTEL: return {.extension = "SPV_INTEL_subgroups"};
    case Capability::SubgroupImageMediaBlockIOINTEL: return {.extension = "SPV_INTEL_media_block_io"};
    default: return {};
  }
}

}  // namespace ocl2spv::spirv
