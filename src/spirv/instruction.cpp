#define SPV_ENABLE_UTILITY_CODE  // For spv::HasResultAndType.
#include "spirv/instruction.h"

#include "spirv/facts.h"

namespace ocl2spv::spirv {

using enum spv::Op;

Instruction::Instruction(Words words) : words_(words.data()), size_(static_cast<std::uint32_t>(words.size())) {
  spv::HasResultAndType(opcode(), &hasResult_, &hasType_);
  // Only an extension's instruction can be newer than the headers.
  if (hasResult_ || opcode() < OpTerminateInvocation) return;
  if (const grammar::Entry* entry = grammar::find(opcode())) {
    hasResult_ = entry->resultWords != 0;
    hasType_ = entry->resultWords == 2;
  }
}

bool Instruction::isAtomic() const { return nameOf(opcode()).starts_with("OpAtomic"); }

bool Instruction::hasExecutionScope() const {
  const grammar::Entry* entry = grammar::find(opcode());
  return entry != nullptr && !entry->parameters().empty() &&
         entry->parameters()[0].kind == grammar::Kind::IdExecutionScope;
}

std::string Instruction::text(std::size_t index) const {
  std::string text;
  for (;;) {
    const auto character = static_cast<char>(operand(index + (text.size() / 4)) >> (8 * (text.size() % 4)));
    if (character == '\0') return text;
    text += character;
  }
}

std::optional<std::size_t> Instruction::imageMaskOperand() const {
  if (is(OpImageWrite)) return 3;
  return is(OpImageRead) || is(OpImageSampleExplicitLod) ? std::optional<std::size_t>(2) : std::nullopt;
}

std::optional<std::size_t> Instruction::lodOperand() const {
  const auto position = imageMaskOperand();
  if (!position) return std::nullopt;
  // Operands follow in the order of their bits. Only Bias, which these instructions do not take, would go before Lod.
  constexpr auto kLod = static_cast<std::uint32_t>(spv::ImageOperandsMask::Lod);
  constexpr auto kBias = static_cast<std::uint32_t>(spv::ImageOperandsMask::Bias);
  const bool hasLod = (operand(*position) & (kLod | kBias)) == kLod;
  return hasLod && *position + 1 < operandCount() ? std::optional(*position + 1) : std::nullopt;
}

void Instruction::appendReferences(std::vector<std::uint32_t>& ids) const {
  forEachOperand([&](grammar::Kind kind, std::uint32_t word) {
    if (grammar::categoryOf(kind) == grammar::Category::Id) ids.push_back(word);
  });
}

Instruction Definitions::scalarOf(Instruction type) const {
  return type.is(OpTypeVector) ? definition(type.operand(0)) : type;
}

Instruction Definitions::pointeeOf(std::uint32_t pointer) const {
  const Instruction type = typeOf(pointer);
  return type.is(OpTypePointer) ? definition(type.operand(1)) : Instruction();
}

std::optional<std::uint64_t> Definitions::constant(std::uint32_t id) const {
  const Instruction value = definition(id);
  if (!value.is(OpConstant) && !value.is(OpConstantNull)) return std::nullopt;
  return std::uint64_t{value.operand(1)} << 32 | value.operand(0);
}

std::optional<spv::Scope> Definitions::scope(std::uint32_t id) const {
  const auto bits = constant(id);
  return bits ? std::optional(static_cast<spv::Scope>(*bits)) : std::nullopt;
}

}  // namespace ocl2spv::spirv
