#include "spirv/requirements.h"

#include <array>

#include "target/features.h"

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
  const auto* known = target::findCapability(capability);
  return known != nullptr ? Requirement{.extension = known->spirvExtension, .version = known->version} : Requirement{};
}

}  // namespace ocl2spv::spirv
