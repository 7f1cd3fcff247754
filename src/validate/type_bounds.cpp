#include "validate/type_bounds.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "support/refusal.h"

namespace ocl2spv::validation {
namespace {

using enum spv::Op;

constexpr std::uint64_t kMostNesting = 1024;
constexpr std::uint64_t kMostNodes = std::uint64_t{1} << 22;
constexpr std::uint64_t kMostNameBytes = std::uint64_t{1} << 27;

struct Extent {
  std::uint64_t depth = 0;
  std::uint64_t nodes = 0;
  std::uint64_t nameBytes = 0;
};

void check(std::uint64_t count, std::uint64_t most, const char* counted) {
  if (count <= most) return;
  throw Refusal(Code::LimitExceeded, "the module's types have more than " + std::to_string(most) + " " + counted +
                                         ", which is more than SPIRV-Tools can check");
}

}  // namespace

void checkTypeBounds(const inspect::Binary& binary) {
  constexpr std::uint64_t kBytesOfOneLevel = 16;
  std::unordered_map<std::uint32_t, Extent> extents;
  std::vector<std::uint32_t> parts;
  std::uint64_t allNameBytes = 0;
  for (const inspect::Instruction instruction : binary.instructions()) {
    if (instruction.is(OpName)) extents[instruction.operand(0)].nameBytes += 4 * instruction.operandCount();
    if (!instruction.isBetween(OpTypeVector, OpTypeFunction) && !instruction.is(OpConstant)) continue;
    parts.assign(1, instruction.resultType());
    instruction.appendReferences(parts);
    // Structs and function types are named by their number.
    const bool isSpeltOut = !instruction.is(OpTypeStruct) && !instruction.is(OpTypeFunction);
    Extent whole{.nodes = 1, .nameBytes = extents[instruction.result()].nameBytes + kBytesOfOneLevel};
    for (const std::uint32_t id : parts) {
      const Extent& part = extents[id];
      whole.depth = std::max(whole.depth, part.depth + 1);
      whole.nodes += part.nodes;
      if (isSpeltOut) whole.nameBytes += part.nameBytes;
    }
    allNameBytes += whole.nameBytes;
    check(whole.depth, kMostNesting, "levels of nesting");
    check(whole.nodes, kMostNodes, "nested parts");
    check(allNameBytes, kMostNameBytes, "bytes in their names");
    extents[instruction.result()] = whole;
  }
}

}  // namespace ocl2spv::validation
