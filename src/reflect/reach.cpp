#include "reflect/reach.h"

#include <llvm/Support/MathExtras.h>
#include <spirv/unified1/OpenCL.std.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <string>
#include <utility>

namespace ocl2spv::reflect {

using enum spv::Op;
using inspect::Instruction;

Uses& Uses::operator|=(const Uses& other) {
  needs |= other.needs;
  barriers |= other.barriers;
  atomics |= other.atomics;
  printf |= other.printf;
  enqueue |= other.enqueue;
  imports |= other.imports;
  return *this;
}

Reach::Reach(const inspect::Binary& binary, const Layouts& layouts) : binary_(binary), layouts_(layouts) {
  for (const Instruction global : binary.globals()) {
    if (global.is(OpExtInstImport)) {
      const std::string set = global.text(0);
      if (set == "OpenCL.std") openClSet_ = global.result();
      if (set.find("DebugInfo") != std::string::npos) debugSets_.push_back(global.result());
    } else if (global.result() != 0 && !global.is(OpString) && !global.is(OpExtInst)) {
      summariseGlobal(global);
    }
  }
  for (const std::size_t index : binary.callOrder().calleesFirst) summariseFunction(binary.functions()[index]);
}

std::vector<Instruction> Reach::objects(std::uint32_t function) const {
  const std::size_t root = summaries_.at(function).node;
  if (root == kNoNode) return {};
  // Nodes are numbered after their successors and in the order of declaration, so taking the highest first visits
  // each one once.
  std::set<std::size_t> pending{root};
  std::vector<Instruction> objects;
  while (!pending.empty()) {
    const Node& node = nodes_[pending.extract(std::prev(pending.end())).value()];
    if (!node.object.is(OpNop)) objects.push_back(node.object);
    pending.insert(node.successors.begin(), node.successors.end());
  }
  std::ranges::reverse(objects);
  return objects;
}

void Reach::summariseGlobal(Instruction global) {
  Summary summary;
  Node node;
  absorb(global, summary.uses, node.successors);
  summary.uses.needs |= spirv::needsOf(binary_, binary_.decoration(global.result(), spv::Decoration::BuiltIn));
  const bool isLocal = global.is(OpVariable) && global.operand<spv::StorageClass>(0) == spv::StorageClass::Workgroup;
  if (isLocal || binary_.decoration(global.result(), spv::Decoration::SpecId).is(OpDecorate)) node.object = global;
  summary.node = nodeFor(std::move(node));
  summaries_[global.result()] = summary;
}

void Reach::summariseFunction(const inspect::Function& function) {
  Summary summary{.uses = {.imports = !function.hasBody}};
  Node node;
  Layout frame;
  std::uint64_t costliestCallee = 0;
  for (const Instruction instruction : function.instructions) {
    absorb(instruction, summary.uses, node.successors);
    if (instruction.is(OpVariable)) frame.append(layouts_.ofVariable(instruction));
    if (instruction.is(OpFunctionCall)) {
      costliestCallee = std::max(costliestCallee, summaries_[instruction.operand(0)].privateBytes);
    }
  }
  summary.privateBytes = llvm::SaturatingAdd(frame.size, costliestCallee);
  summary.node = nodeFor(std::move(node));
  summaries_[function.id] = summary;
}

void Reach::absorb(Instruction instruction, Uses& uses, std::vector<std::size_t>& successors) {
  const bool isExtended = instruction.is(OpExtInst);
  if (isExtended && std::ranges::count(debugSets_, instruction.operand(0)) != 0) return;
  const bool isOpenCl = isExtended && instruction.operand(0) == openClSet_;
  uses |= {.needs = spirv::needsOf(binary_, instruction),
           .barriers = instruction.is(OpControlBarrier) || instruction.is(OpMemoryNamedBarrier),
           .atomics = instruction.isAtomic(),
           .printf = isOpenCl && instruction.operand(1) == OpenCLLIB::Printf,
           .enqueue = instruction.isBetween(OpEnqueueMarker, OpEnqueueKernel)};

  references_.assign(1, instruction.resultType());
  instruction.appendReferences(references_);
  const grammar::Entry* extended = isOpenCl ? grammar::find(grammar::Kind::OpenClStd, instruction.operand(1)) : nullptr;
  if (extended != nullptr && extended->parameters().back().kind != grammar::Kind::IdRef) references_.pop_back();
  for (const std::uint32_t id : references_) {
    const auto found = summaries_.find(id);
    if (found == summaries_.end()) continue;
    // An enqueued kernel runs apart from the one that names it.
    if (!instruction.is(OpFunctionCall) && binary_.definition(id).is(OpFunction)) continue;
    uses |= found->second.uses;
    if (found->second.node != kNoNode) successors.push_back(found->second.node);
  }
}

std::size_t Reach::nodeFor(Node node) {
  std::vector<std::size_t>& successors = node.successors;
  std::ranges::sort(successors);
  successors.erase(std::unique(successors.begin(), successors.end()), successors.end());
  if (node.object.is(OpNop)) {
    if (successors.empty()) return kNoNode;
    // A function that adds nothing to what its last successor leads to shares that node.
    const std::vector<std::size_t>& onward = nodes_[successors.back()].successors;
    const auto isOnward = [&](std::size_t other) { return std::ranges::binary_search(onward, other); };
    if (std::all_of(successors.begin(), successors.end() - 1, isOnward)) return successors.back();
  }
  nodes_.push_back(std::move(node));
  return nodes_.size() - 1;
}

}  // namespace ocl2spv::reflect
