#include "reflect/reach.h"

#include <llvm/Support/MathExtras.h>
#include <spirv/unified1/OpenCL.std.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <string>
#include <utility>

#include "support/components.h"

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
      if (set.find("DebugInfo") != std::string::npos || set.starts_with("NonSemantic."))
        debugSets_.push_back(global.result());
    } else if (global.result() != 0 && !global.is(OpString) && !global.is(OpExtInst)) {
      summariseGlobal(global);
    }
  }
  const std::vector<inspect::Function>& functions = binary.functions();
  const std::size_t anyPointer = functions.size();
  Graph calls(functions.size() + 1);
  for (std::size_t caller = 0; caller < functions.size(); ++caller) {
    for (const std::size_t callee : functions[caller].callees) calls.addEdge(caller, callee);
    if (std::ranges::count(functions[caller].instructions, OpFunctionPointerCallINTEL, &Instruction::opcode) != 0)
      calls.addEdge(caller, anyPointer);
  }
  for (const std::uint32_t id : pointedTo_) {
    if (const auto callee = binary.functionIndex(id)) calls.addEdge(anyPointer, *callee);
  }
  calls.forEachComponent(
      [&](const std::vector<std::size_t>& members, bool /*isCycle*/) { summariseFunctions(members); });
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
  if (global.is(OpConstantFunctionPointerINTEL)) pointedTo_.push_back(global.operand(0));
  Summary summary;
  Node node;
  absorb(global, summary.uses, node.successors);
  summary.uses.needs |= spirv::needsOf(binary_, binary_.decoration(global.result(), spv::Decoration::BuiltIn));
  const bool isLocal = global.is(OpVariable) && global.operand<spv::StorageClass>(0) == spv::StorageClass::Workgroup;
  if (isLocal || binary_.decoration(global.result(), spv::Decoration::SpecId).is(OpDecorate)) node.object = global;
  summary.node = nodeFor(std::move(node));
  summaries_[global.result()] = summary;
}

// The functions of a cycle share one summary, in which each frame counts once.
void Reach::summariseFunctions(std::span<const std::size_t> indexes) {
  const std::vector<inspect::Function>& functions = binary_.functions();
  Summary summary;
  Node node;
  Layout frames;
  const auto addCallee = [&](std::uint32_t id) {
    const Summary& callee = summaries_[id];
    summary.uses |= callee.uses;
    summary.privateBytes = std::max(summary.privateBytes, callee.privateBytes);
    if (callee.node != kNoNode) node.successors.push_back(callee.node);
  };
  for (const std::size_t index : indexes) {
    if (index == functions.size()) {
      std::ranges::for_each(pointedTo_, addCallee);
      continue;
    }
    summary.uses.imports |= !functions[index].hasBody;
    for (const Instruction instruction : functions[index].instructions) {
      absorb(instruction, summary.uses, node.successors);
      if (instruction.is(OpVariable)) frames.append(layouts_.ofVariable(instruction));
      if (instruction.is(OpFunctionCall)) addCallee(instruction.operand(0));
      if (instruction.is(OpFunctionPointerCallINTEL)) addCallee(kAnyPointer);
    }
  }
  summary.privateBytes = llvm::SaturatingAdd(frames.size, summary.privateBytes);
  summary.node = nodeFor(std::move(node));
  for (const std::size_t index : indexes)
    summaries_[index < functions.size() ? functions[index].id : kAnyPointer] = summary;
}

void Reach::absorb(Instruction instruction, Uses& uses, std::vector<std::size_t>& successors) {
  const bool isExtended = instruction.is(OpExtInst);
  if (isExtended && std::ranges::count(debugSets_, instruction.operand(0)) != 0) return;
  const bool isOpenCl = isExtended && instruction.operand(0) == openClSet_;
  uses |= {.needs = spirv::needsOf(binary_, instruction),
           .barriers = instruction.is(OpControlBarrier) || instruction.is(OpMemoryNamedBarrier) ||
                       instruction.is(OpControlBarrierWaitINTEL),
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
    // Calls are counted apart, and an enqueued kernel does not run as a part of the one that names it.
    if (binary_.definition(id).is(OpFunction)) continue;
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
