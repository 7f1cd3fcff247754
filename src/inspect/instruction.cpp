#define SPV_ENABLE_UTILITY_CODE  // For spv::HasResultAndType.
#include "inspect/instruction.h"

#include <algorithm>
#include <array>
#include <limits>

namespace ocl2spv::inspect {
namespace {

using enum spv::Op;

constexpr std::size_t kNone = std::numeric_limits<std::size_t>::max();

/// Where the opcodes from `first` to `last` have operands that are not ids of types or values.
struct Literals {
  spv::Op first;
  spv::Op last;
  std::size_t from = kNone;  ///< All operands from this one on.
  std::size_t at = kNone;    ///< This operand alone.
};

constexpr auto kLiterals = std::to_array<Literals>({
    {.first = OpLine, .last = OpLine, .from = 0},
    {.first = OpExtInstImport, .last = OpExtInstImport, .from = 0},
    {.first = OpString, .last = OpString, .from = 0},
    {.first = OpExtInst, .last = OpExtInst, .at = 1},
    {.first = OpTypeInt, .last = OpTypeFloat, .from = 0},
    {.first = OpTypeVector, .last = OpTypeImage, .from = 1},
    {.first = OpTypeOpaque, .last = OpTypeOpaque, .from = 0},
    {.first = OpTypePointer, .last = OpTypePointer, .at = 0},
    {.first = OpTypePipe, .last = OpTypePipe, .from = 0},
    {.first = OpConstant, .last = OpConstant, .from = 0},
    {.first = OpConstantSampler, .last = OpConstantSampler, .from = 0},
    {.first = OpSpecConstant, .last = OpSpecConstant, .from = 0},
    {.first = OpSpecConstantOp, .last = OpFunction, .at = 0},
    {.first = OpVariable, .last = OpVariable, .at = 0},
    {.first = OpLoad, .last = OpLoad, .from = 1},
    {.first = OpStore, .last = OpCopyMemory, .from = 2},
    {.first = OpCopyMemorySized, .last = OpCopyMemorySized, .from = 3},
    {.first = OpVectorShuffle, .last = OpVectorShuffle, .from = 2},
    {.first = OpCompositeExtract, .last = OpCompositeExtract, .from = 1},
    {.first = OpCompositeInsert, .last = OpCompositeInsert, .from = 2},
    {.first = OpImageSampleExplicitLod, .last = OpImageSampleExplicitLod, .at = 2},
    {.first = OpImageRead, .last = OpImageRead, .at = 2},
    {.first = OpImageWrite, .last = OpImageWrite, .at = 3},
    {.first = OpGenericCastToPtrExplicit, .last = OpGenericCastToPtrExplicit, .from = 1},
    {.first = OpLoopMerge, .last = OpBranch, .from = 0},
    {.first = OpBranchConditional, .last = OpSwitch, .from = 1},
    {.first = OpLifetimeStart, .last = OpLifetimeStop, .from = 1},
    {.first = OpGroupIAdd, .last = OpGroupSMax, .at = 1},
    {.first = OpGroupNonUniformBallotBitCount, .last = OpGroupNonUniformBallotBitCount, .at = 1},
    {.first = OpGroupNonUniformIAdd, .last = OpGroupNonUniformLogicalXor, .at = 1},
    {.first = OpSDot, .last = OpSUDot, .from = 2},
    {.first = OpSDotAccSat, .last = OpSUDotAccSat, .from = 3},
    {.first = OpGroupIMulKHR, .last = OpGroupLogicalXorKHR, .at = 1},
});

}  // namespace

Instruction::Instruction(Words words) : words_(words.data()), size_(static_cast<std::uint32_t>(words.size())) {
  spv::HasResultAndType(opcode(), &hasResult_, &hasType_);
}

bool Instruction::isAtomic() const {
  return isBetween(OpAtomicLoad, OpAtomicXor) || isBetween(OpAtomicFlagTestAndSet, OpAtomicFlagClear) ||
         isBetween(OpAtomicFMinEXT, OpAtomicFMaxEXT) || is(OpAtomicFAddEXT);
}

std::string Instruction::text(std::size_t index) const {
  std::string text;
  for (;;) {
    const auto character = static_cast<char>(operand(index + (text.size() / 4)) >> (8 * (text.size() % 4)));
    if (character == '\0') return text;
    text += character;
  }
}

void Instruction::appendReferences(std::vector<std::uint32_t>& ids) const {
  const auto* row =
      std::ranges::find_if(kLiterals, [&](const Literals& run) { return isBetween(run.first, run.last); });
  const Literals literals = row != kLiterals.end() ? *row : Literals{};
  for (std::size_t index = 0; index < std::min(operandCount(), literals.from); ++index) {
    if (index != literals.at) ids.push_back(operand(index));
  }
}

}  // namespace ocl2spv::inspect
