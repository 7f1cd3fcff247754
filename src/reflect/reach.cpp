#include "reflect/reach.h"

#include <llvm/Support/MathExtras.h>
#include <spirv/unified1/OpenCL.std.h>

#include <algorithm>
#include <optional>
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
  Graph<std::size_t> calls;
  for (std::size_t index = 0; index <= anyPointer; ++index) calls.add(index);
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

std::vector<Instruction> Reach::objects(ReachGraph::Node node, Budget& budget) const {
  std::vector<Instruction> objects;
  for (const std::size_t id : graph_.objects(node, budget, "the count of the local variables that each kernel reaches"))
    objects.push_back(binary_.definition(id));
  return objects;
}

void Reach::summariseGlobal(Instruction global) {
  if (global.is(OpConstantFunctionPointerINTEL)) pointedTo_.push_back(global.operand(0));
  Summary summary;
  std::vector<ReachGraph::Node> successors;
  absorb(global, summary.uses, successors);
  summary.uses.needs |= spirv::needsOf(binary_, binary_.decoration(global.result(), spv::Decoration::BuiltIn));
  const auto storage = global.operand<spv::StorageClass>(0);
  const bool isCounted =
      global.is(OpVariable) && (storage == spv::StorageClass::Workgroup || storage == spv::StorageClass::Private);
  const bool isObject = isCounted || binary_.decoration(global.result(), spv::Decoration::SpecId).is(OpDecorate);
  summary.node = graph_.add(std::move(successors), isObject ? std::optional(global.result()) : std::nullopt);
  summaries_[global.result()] = summary;
}

// The functions of a cycle share one summary, in which each frame counts once.
void Reach::summariseFunctions(std::span<const std::size_t> indexes) {
  const std::vector<inspect::Function>& functions = binary_.functions();
  Summary summary;
  std::vector<ReachGraph::Node> successors;
  Layout frames;
  const auto addCallee = [&](std::uint32_t id) {
    const Summary& callee = summaries_[id];
    summary.uses |= callee.uses;
    summary.privateBytes = std::max(summary.privateBytes, callee.privateBytes);
    if (callee.node != ReachGraph::kNothing) successors.push_back(callee.node);
  };
  for (const std::size_t index : indexes) {
    if (index == functions.size()) {
      std::ranges::for_each(pointedTo_, addCallee);
      continue;
    }
    summary.uses.imports |= !functions[index].hasBody;
    for (const Instruction instruction : functions[index].instructions) {
      absorb(instruction, summary.uses, successors);
      if (instruction.is(OpVariable)) frames.append(layouts_.ofVariable(instruction));
      if (instruction.is(OpFunctionCall)) addCallee(instruction.operand(0));
      if (instruction.is(OpFunctionPointerCallINTEL)) addCallee(kAnyPointer);
    }
  }
  summary.privateBytes = llvm::SaturatingAdd(frames.size, summary.privateBytes);
  summary.node = graph_.add(std::move(successors));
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
    if (found->second.node != ReachGraph::kNothing) successors.push_back(found->second.node);
  }
}

}  // namespace ocl2spv::reflect
