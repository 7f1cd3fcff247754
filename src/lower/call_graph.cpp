#include "lower/call_graph.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <cstddef>
#include <string>
#include <vector>

#include "ir/function_marks.h"
#include "lower/context.h"
#include "support/components.h"

namespace ocl2spv::lower {
namespace {

void absorbCallee(FunctionRecord& caller, const FunctionRecord& callee) {
  caller.inputs |= callee.inputs;
  caller.contraction.merge(callee.contraction);
}

std::string nameOf(const FunctionRecord& record) {
  const bool isPointer = record.source == nullptr || record.source->getName().starts_with(kDispatcherName);
  return isPointer ? "(a pointer)" : sourceName(*record.source);
}

using Edge = FunctionRecord::CallEdge;

/// The calls of one cycle within a component.
llvm::SmallVector<Edge> cycleIn(const std::vector<FunctionRecord*>& members) {
  const llvm::DenseSet<const FunctionRecord*> inside(members.begin(), members.end());
  llvm::DenseMap<const FunctionRecord*, std::size_t> places;
  llvm::SmallVector<Edge> path;
  const FunctionRecord* next = members.back();
  while (places.try_emplace(next, path.size()).second)
    next =
        path.emplace_back(*llvm::find_if(next->calls, [&](const Edge& edge) { return inside.contains(edge.callee); }))
            .callee;
  return {path.begin() + places[next], path.end()};
}

void reportRecursion(Context& context, llvm::ArrayRef<Edge> cycle) {
  constexpr std::size_t kMostNames = 8;
  const std::string first = nameOf(*cycle.back().callee);
  std::string names = first + " -> ";
  for (const Edge& edge : cycle.drop_back().take_front(kMostNames - 1)) names += nameOf(*edge.callee) + " -> ";
  names += (cycle.size() > kMostNames ? "... -> " : "") + first;
  // The last call that the program wrote itself.
  while (cycle.size() > 1 && nameOf(*cycle.drop_back().back().callee).starts_with('(')) cycle = cycle.drop_back();
  if (context.options.allowRecursion) {
    context.reporter.report({Code::Recursion, "recursion (" + names + ") runs only on a driver with a call stack"},
                            *cycle.back().call, Severity::Warning);
  } else {
    context.reporter.report({Code::Recursion, "OpenCL does not allow recursion (" + names +
                                                  "); for a driver with a call stack, use --allow-recursion"},
                            *cycle.back().call);
  }
}

}  // namespace

void summariseCallTrees(Context& context) {
  Graph<FunctionRecord*> graph;
  for (FunctionRecord& caller : context.functions.records()) {
    for (const Edge& edge : caller.calls) graph.addEdge(&caller, edge.callee);
  }
  graph.forEachComponent([&](const std::vector<FunctionRecord*>& members, bool isCycle) {
    // Each function of a cycle reaches all that any of them does.
    for (const FunctionRecord* member : members) {
      for (const Edge& edge : member->calls) absorbCallee(*members.front(), *edge.callee);
    }
    for (FunctionRecord* member : members) absorbCallee(*member, *members.front());
    if (isCycle) reportRecursion(context, cycleIn(members));
  });
}

}  // namespace ocl2spv::lower
