#include "inspect/binary.h"

#include <algorithm>

#include "spirv/limits.h"
#include "support/refusal.h"

namespace ocl2spv::inspect {
namespace {

using enum spv::Op;

[[noreturn]] void refuse(const std::string& reason) { throw Refusal(Code::InvalidModule, reason); }

std::uint64_t decorationKey(std::uint32_t id, spv::Decoration kind) {
  return std::uint64_t{id} << 32 | static_cast<std::uint32_t>(kind);
}

}  // namespace

Binary::Binary(Words words) : words_(words) {
  if (words.size() < kHeaderWords || words[0] != spv::MagicNumber)
    refuse("the words do not start with a SPIR-V header");
  if (bound() > spirv::kIdLimit.most) {
    refuse("the id bound " + std::to_string(bound()) + " passes the limit of " + std::to_string(spirv::kIdLimit.most));
  }
  split();
  globalCount_ = std::ranges::find(instructions_, OpFunction, &Instruction::opcode) - instructions_.begin();
  for (const Instruction instruction : globals()) noteGlobal(instruction);
  findFunctions();
}

void Binary::split() {
  for (Words rest = words_.subspan(kHeaderWords); !rest.empty();) {
    const std::size_t size = rest[0] >> spv::WordCountShift;
    if (size == 0 || size > rest.size()) {
      refuse("the instruction at word " + std::to_string(words_.size() - rest.size()) +
             (size == 0 ? " has no length" : " is cut short"));
    }
    const std::uint32_t id = instructions_.emplace_back(rest.first(size)).result();
    rest = rest.subspan(size);
    if (id == 0 || id >= bound()) continue;
    if (id >= positions_.size()) positions_.resize(id + 1);
    positions_[id] = static_cast<std::uint32_t>(instructions_.size());
  }
}

void Binary::noteGlobal(Instruction instruction) {
  switch (instruction.opcode()) {
    case OpCapability: capabilities_.push_back(instruction.operand<spv::Capability>(0)); break;
    case OpExtension: extensions_.push_back(instruction.text(0)); break;
    case OpMemoryModel:
      addressBits_ = instruction.operand<spv::AddressingModel>(0) == spv::AddressingModel::Physical32 ? 32 : 64;
      isShader_ = instruction.operand<spv::MemoryModel>(1) == spv::MemoryModel::Vulkan;
      break;
    case OpEntryPoint: names_.emplace(instruction.operand(1), instruction.text(2)); break;
    case OpName: names_.emplace(instruction.operand(0), instruction.text(1)); break;
    case OpDecorate:
      decorations_.emplace(decorationKey(instruction.operand(0), instruction.operand<spv::Decoration>(1)), instruction);
      break;
    default: break;
  }
}

void Binary::findFunctions() {
  const auto all = instructions();
  for (auto start = all.begin() + static_cast<std::ptrdiff_t>(globalCount_); start != all.end();) {
    const auto end = std::ranges::find(start, all.end(), OpFunctionEnd, &Instruction::opcode);
    functionIndexes_.emplace(start->result(), functions_.size());
    functions_.push_back({.id = start->result(), .instructions = {start, end}});
    start = std::ranges::find(end, all.end(), OpFunction, &Instruction::opcode);
  }
  for (Function& function : functions_) {
    for (const Instruction instruction : function.instructions) {
      if (instruction.is(OpLabel)) function.hasBody = true;
      if (!instruction.is(OpFunctionCall)) continue;
      if (const auto callee = functionIndex(instruction.operand(0))) function.callees.push_back(*callee);
    }
  }
}

std::optional<std::size_t> Binary::functionIndex(std::uint32_t id) const {
  const auto found = functionIndexes_.find(id);
  return found != functionIndexes_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<std::size_t> Binary::recursiveFunctions() const {
  enum class State : std::uint8_t { New, Open, Done };
  struct Frame {
    std::size_t function;
    std::size_t nextCall = 0;
  };
  std::vector<std::size_t> recursive;
  std::vector<State> states(functions_.size(), State::New);
  std::vector<Frame> path;
  const auto enter = [&](std::size_t function) {
    if (states[function] == State::Open) recursive.push_back(function);
    if (states[function] != State::New) return;
    states[function] = State::Open;
    path.push_back({function});
  };
  for (std::size_t root = 0; root < functions_.size(); ++root) {
    enter(root);
    while (!path.empty()) {
      Frame& frame = path.back();
      const std::vector<std::size_t>& callees = functions_[frame.function].callees;
      if (frame.nextCall < callees.size()) {
        enter(callees[frame.nextCall++]);
      } else {
        states[frame.function] = State::Done;
        path.pop_back();
      }
    }
  }
  return recursive;
}

Instruction Binary::definition(std::uint32_t id) const {
  return id < positions_.size() && positions_[id] != 0 ? instructions_[positions_[id] - 1] : Instruction();
}

Instruction Binary::decoration(std::uint32_t id, spv::Decoration kind) const {
  const auto found = decorations_.find(decorationKey(id, kind));
  return found != decorations_.end() ? found->second : Instruction();
}

std::string Binary::nameOf(std::uint32_t id) const {
  if (const auto found = names_.find(id); found != names_.end()) return found->second;
  const Instruction linkage = decoration(id, spv::Decoration::LinkageAttributes);
  return linkage.is(OpDecorate) ? linkage.text(2) : std::string("%").append(std::to_string(id));
}

}  // namespace ocl2spv::inspect
