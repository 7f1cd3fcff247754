#include "builtins/objects/samplers.h"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/refusal.h"

namespace ocl2spv::builtins::samplers {
namespace {

using enum spv::Op;
using spirv::Id;
using spirv::Literal;
using spirv::Module;
using spirv::Operand;
using spirv::Value;

constexpr std::uint32_t kNormalized = 0x1;
constexpr std::uint32_t kAddressing = 0xe;  // CLK_ADDRESS_* count like SPIR-V's modes, in steps of two.
constexpr std::uint32_t kLinear = 0x20;
constexpr std::uint32_t kMeaningful = kNormalized | kAddressing | kLinear;

constexpr std::uint32_t addressingOf(std::uint32_t bits) { return (bits & kAddressing) >> 1; }

constexpr bool isValid(std::uint32_t bits) {
  return addressingOf(bits) <= static_cast<std::uint32_t>(spv::SamplerAddressingMode::RepeatMirrored);
}

Value constantSampler(Module& module, std::uint32_t bits) {
  const auto filter = (bits & kLinear) != 0 ? spv::SamplerFilterMode::Linear : spv::SamplerFilterMode::Nearest;
  return module.intern(OpConstantSampler, module.handleType(OpTypeSampler),
                       {Literal{addressingOf(bits)}, Literal{bits & kNormalized}, filter});
}

/// Clang 14 merges two reads with different literals into one whose bits are chosen at run time. SPIR-V makes samplers
/// only as constants, so this switches over all twenty. PoCL cannot take them as the operands of a phi.
Value chooseSampler(Module& module, Value bits) {
  const Value chosen = module.variable(module.handleType(OpTypeSampler));
  module.emitVoid(OpStore, {chosen, constantSampler(module, 0)});
  const Id join = module.newId();
  std::vector<std::pair<std::uint32_t, Id>> cases;
  std::vector<Operand> targets{module.emit(OpBitwiseAnd, bits.type, {bits, module.constant32(kMeaningful)}), join};
  for (std::uint32_t candidate = 1; candidate <= kMeaningful; ++candidate) {
    if ((candidate & ~kMeaningful) != 0 || !isValid(candidate)) continue;
    cases.emplace_back(candidate, module.newId());
    targets.insert(targets.end(), {Literal{candidate}, cases.back().second});
  }
  module.emitVoid(OpSwitch, targets);
  for (const auto& [candidate, block] : cases) {
    module.beginBlock(block);
    module.emitVoid(OpStore, {chosen, constantSampler(module, candidate)});
    module.emitVoid(OpBranch, {join});
  }
  module.beginBlock(join);
  return module.emit(OpLoad, chosen.type.element(), {chosen});
}

}  // namespace

Value fromBits(Call& call) {
  const std::optional<std::uint64_t> known = call.constantArgument(0);
  if (!known) return chooseSampler(call.module(), call.argument(0));
  const auto bits = static_cast<std::uint32_t>(*known);
  if (!isValid(bits))
    throw Refusal(Code::BuiltinSignature, "the sampler " + std::to_string(bits) + " has no valid addressing mode");
  return constantSampler(call.module(), bits);
}

}  // namespace ocl2spv::builtins::samplers
