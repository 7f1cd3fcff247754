#include "builtins/registry/meetings.h"

#include <string>
#include <string_view>
#include <variant>

#include "builtins/registry/table.h"

namespace ocl2spv::builtins {
namespace {

Meeting::Kind kindOf(std::string_view instruction) {
  if (instruction == "OpGroupAsyncCopy") return Meeting::Kind::AsyncCopy;
  if (instruction == "OpGroupWaitEvents") return Meeting::Kind::Wait;
  if (instruction == "OpGroupBroadcast") return Meeting::Kind::Broadcast;
  // These need no whole group, but count for the quirk conditional-barriers.
  if (instruction == "OpGroupNonUniformBallot" || instruction.starts_with("OpGroupNonUniformShuffle") ||
      instruction.starts_with("OpSubgroupShuffle")) {
    return Meeting::Kind::Exchange;
  }
  if (instruction.starts_with("OpGroupNonUniform")) return Meeting::Kind::None;
  if (instruction.starts_with("OpSubgroup") || instruction.starts_with("OpCooperativeMatrix") ||
      instruction == "OpMemoryNamedBarrier")
    return Meeting::Kind::Access;
  if (!instruction.starts_with("OpGroup")) return Meeting::Kind::None;
  return instruction.find("Pipe") != std::string_view::npos ? Meeting::Kind::Access : Meeting::Kind::Exchange;
}

bool writesOneOf(std::string_view symbol, std::string_view family) {
  bool writes = false;
  forEachRow(stemOf(symbol), [&](const Row& row) {
    for (const std::string& instruction : instructionsOf(row)) writes |= instruction.starts_with(family);
  });
  return writes;
}

}  // namespace

bool isNonUniform(std::string_view symbol) { return writesOneOf(symbol, "OpGroupNonUniform"); }
bool isAtomic(std::string_view symbol) { return writesOneOf(symbol, "OpAtomic"); }

Meeting meetingOf(std::string_view symbol) {
  Meeting meeting;
  forEachRow(stemOf(symbol), [&](const Row& row) {
    // A hint waits for nobody.
    if (const auto* shaped = std::get_if<Shaped>(&row.writes); shaped != nullptr && shaped->isHint) return;
    if (std::holds_alternative<Extended>(row.writes) || std::holds_alternative<BuiltInVariable>(row.writes) ||
        std::holds_alternative<Conversion>(row.writes))
      return;
    if (const auto* barrier = std::get_if<Barrier>(&row.writes)) {
      meeting = {
          .kind = barrier->opcode == spv::Op::OpControlBarrier ? Meeting::Kind::Barrier : Meeting::Kind::SplitBarrier,
          .group = barrier->group};
      return;
    }
    for (const std::string& instruction : instructionsOf(row)) {
      if (meeting.kind == Meeting::Kind::None) meeting.kind = kindOf(instruction);
    }
    if (const auto* collective = std::get_if<Collective>(&row.writes)) {
      meeting.group = collective->group;
      meeting.opcodes = collective->opcodes;
      meeting.firstOperand = collective->operation == kOperationArgument ? 1 : 0;
    } else if (std::holds_alternative<Custom>(row.writes)) {
      meeting.group = row.name.starts_with(mangle::kSpirvPrefix) ? Group::Argument : Group::Work;
    }
  });
  if (meeting.group == Group::Argument) ++meeting.firstOperand;
  return meeting;
}

}  // namespace ocl2spv::builtins
