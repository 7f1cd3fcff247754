#include "builtins/images/samplers.h"

#include <cstdint>
#include <string>

#include "builtins/registry/arguments.h"
#include "support/refusal.h"

namespace ocl2spv::builtins::samplers {
namespace {

using enum spv::Op;

constexpr std::uint32_t kNormalized = 0x1;
constexpr std::uint32_t kAddressing = 0xe;  // CLK_ADDRESS_* count like SPIR-V's modes, in steps of two.
constexpr std::uint32_t kLinear = 0x20;

constexpr std::uint32_t addressingOf(std::uint32_t bits) { return (bits & kAddressing) >> 1; }

constexpr bool isValid(std::uint32_t bits) {
  return addressingOf(bits) <= static_cast<std::uint32_t>(spv::SamplerAddressingMode::RepeatMirrored);
}

Value constantSampler(Module& module, std::uint32_t bits) {
  const auto filter = (bits & kLinear) != 0 ? spv::SamplerFilterMode::Linear : spv::SamplerFilterMode::Nearest;
  return module.intern(OpConstantSampler, module.handleType(OpTypeSampler),
                       {Literal{addressingOf(bits)}, Literal{bits & kNormalized}, filter});
}

}  // namespace

Value fromBits(Call& call) {
  // The legaliser has taken apart any choice between literals.
  const auto bits = static_cast<std::uint32_t>(requireConstant(call, 0, "value of a sampler"));
  if (!isValid(bits))
    throw Refusal(Code::BuiltinSignature, "the sampler " + std::to_string(bits) + " has no valid addressing mode");
  return constantSampler(call.module(), bits);
}

}  // namespace ocl2spv::builtins::samplers
