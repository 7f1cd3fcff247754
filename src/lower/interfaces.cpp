#include "lower/interfaces.h"

#include <llvm/IR/GlobalVariable.h>

#include <utility>

#include "support/components.h"

namespace ocl2spv::lower {

Interfaces::Interfaces(Context& context) : context_(context) {
  const std::deque<FunctionRecord>& records = context.functions.records();
  for (const FunctionRecord& record : records) numbers_.try_emplace(&record, numbers_.size());
  const auto numberOf = [&](const llvm::Constant* constant) {
    const auto [entry, isNew] = numbers_.try_emplace(constant, numbers_.size());
    if (isNew) constants_.push_back(constant);
    return entry->second;
  };
  std::vector<std::vector<std::size_t>> edges;
  for (const FunctionRecord& record : records) {
    std::vector<std::size_t>& own = edges.emplace_back();
    for (const auto& edge : record.calls) own.push_back(numbers_.lookup(edge.callee));
    for (const llvm::Constant* address : record.addresses) own.push_back(numberOf(address));
  }
  while (edges.size() < numbers_.size()) {
    const llvm::Constant& constant = *constants_[edges.size() - records.size()];
    std::vector<std::size_t>& own = edges.emplace_back();
    for (const llvm::Use& use : constant.operands()) {
      const auto& part = *llvm::cast<llvm::Constant>(use);
      if (context.constants.holdsAddress(part)) own.push_back(numberOf(&part));
    }
  }

  Graph<std::size_t> all;
  for (std::size_t node = 0; node < edges.size(); ++node) all.add(node);
  for (std::size_t from = 0; from < edges.size(); ++from) {
    for (const std::size_t to : edges[from]) all.addEdge(from, to);
  }
  nodes_.assign(edges.size(), ReachGraph::kNothing);
  all.forEachComponent([&](const std::vector<std::size_t>& members, bool /*isCycle*/) {
    std::vector<ReachGraph::Node> successors;
    for (const std::size_t member : members) {
      for (const std::size_t to : edges[member]) successors.push_back(nodes_[to]);
      if (member >= records.size() && llvm::isa<llvm::GlobalVariable>(constants_[member - records.size()]))
        successors.push_back(graph_.add({}, member - records.size()));
    }
    const ReachGraph::Node node = graph_.add(std::move(successors));
    for (const std::size_t member : members) nodes_[member] = node;
  });
}

std::vector<spirv::Operand> Interfaces::of(const FunctionRecord& kernel) {
  std::vector<spirv::Operand> variables;
  for (const std::size_t index : graph_.objects(nodes_[numbers_.lookup(&kernel)], context_.budget,
                                                "the list of the variables that each kernel reaches"))
    variables.emplace_back(context_.constants.get(*constants_[index]));
  return variables;
}

}  // namespace ocl2spv::lower
