#include "harness/module_view.h"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include "grammar/grammar.h"

namespace ocl2spv::test {
namespace {

constexpr std::size_t kHeaderWords = 5;

Instruction decode(std::span<const std::uint32_t> words) {
  Instruction instruction{.op = static_cast<spv::Op>(words[0] & spv::OpCodeMask)};
  const grammar::Entry* entry = grammar::find(instruction.op);
  const bool hasResult = entry != nullptr && entry->resultWords != 0;
  const bool hasType = hasResult && entry->resultWords == 2;
  if (words.size() < 1U + hasType + hasResult) throw std::runtime_error("an instruction lacks its result");
  auto next = words.begin() + 1;
  if (hasType) instruction.type = *next++;
  if (hasResult) instruction.result = *next++;
  instruction.operands.assign(next, words.end());
  return instruction;
}

}  // namespace

std::string Instruction::string(std::size_t index) const {
  const std::string_view bytes = asBytes(operands).substr(index * sizeof(std::uint32_t));
  return std::string(bytes.substr(0, bytes.find('\0')));
}

ModuleView::ModuleView(std::span<const std::uint32_t> words) {
  if (words.size() < kHeaderWords || words[0] != spv::MagicNumber) throw std::runtime_error("not a SPIR-V module");
  version_ = words[1];
  for (words = words.subspan(kHeaderWords); !words.empty();) {
    const std::size_t length = words[0] >> spv::WordCountShift;
    if (length == 0 || length > words.size()) throw std::runtime_error("an instruction has a wrong length");
    instructions_.push_back(decode(words.first(length)));
    words = words.subspan(length);
  }
}

std::vector<Instruction> ModuleView::all(spv::Op op) const {
  std::vector<Instruction> found;
  std::ranges::copy_if(instructions_, std::back_inserter(found), [&](const Instruction& i) { return i.op == op; });
  return found;
}

Instruction ModuleView::only(spv::Op op) const {
  const std::vector<Instruction> found = all(op);
  if (found.size() != 1) {
    throw std::runtime_error("expected one instruction with opcode " + std::to_string(static_cast<unsigned>(op)) +
                             ", found " + std::to_string(found.size()));
  }
  return found.front();
}

const Instruction& ModuleView::definition(std::uint32_t id) const {
  const auto found = std::ranges::find(instructions_, id, &Instruction::result);
  if (id == 0 || found == instructions_.end()) throw std::runtime_error("nothing defines %" + std::to_string(id));
  return *found;
}

std::uint64_t ModuleView::constant(std::uint32_t id) const {
  const Instruction& value = definition(id);
  switch (value.op) {
    case spv::Op::OpConstantNull:
    case spv::Op::OpConstantFalse: return 0;
    case spv::Op::OpConstantTrue: return 1;
    case spv::Op::OpConstant: return value[0] | (value.operands.size() > 1 ? std::uint64_t{value[1]} << 32 : 0);
    default: throw std::runtime_error("%" + std::to_string(id) + " is not a scalar constant");
  }
}

std::optional<Words> ModuleView::decoration(std::uint32_t id, spv::Decoration kind) const {
  for (const Instruction& i : instructions_) {
    if (i.op == spv::Op::OpDecorate && i[0] == id && i[1] == static_cast<std::uint32_t>(kind)) {
      return Words(i.operands.begin() + 2, i.operands.end());
    }
  }
  return std::nullopt;
}

bool ModuleView::has(spv::Capability capability) const {
  return std::ranges::any_of(all(spv::Op::OpCapability),
                             [&](const Instruction& i) { return i[0] == static_cast<std::uint32_t>(capability); });
}

std::vector<std::string> ModuleView::extensions() const { return strings(spv::Op::OpExtension, 0); }

std::vector<std::string> ModuleView::entryPoints() const { return strings(spv::Op::OpEntryPoint, 2); }

std::vector<std::string> ModuleView::strings(spv::Op op, std::size_t operand) const {
  std::vector<std::string> found;
  for (const Instruction& i : all(op)) found.push_back(i.string(operand));
  return found;
}

std::vector<std::string> ModuleView::linked(spv::LinkageType type) const {
  std::vector<std::string> names;
  for (const Instruction& i : all(spv::Op::OpDecorate)) {
    if (i[1] == static_cast<std::uint32_t>(spv::Decoration::LinkageAttributes) &&
        i.operands.back() == static_cast<std::uint32_t>(type) && !decoration(i[0], spv::Decoration::BuiltIn)) {
      names.push_back(i.string(2));
    }
  }
  return names;
}

}  // namespace ocl2spv::test
