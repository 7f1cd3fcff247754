#include "lower/call_graph.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

#include "lower/context.h"
#include "support/components.h"
#include "support/function_marks.h"

namespace ocl2spv::lower {
namespace {

struct Step {
  FunctionRecord* function;
  std::size_t nextCall = 0;
};

void absorbCallee(FunctionRecord& caller, const FunctionRecord& callee) {
  caller.inputs |= callee.inputs;
  caller.contraction.merge(callee.contraction);
}

std::string nameOfStep(const Step& step) {
  const llvm::Function* function = step.function->source;
  const bool isPointer = function == nullptr || function->getName().starts_with(kDispatcherName);
  return isPointer ? "(a pointer)" : sourceName(*function);
}

void reportRecursion(Context& context, llvm::ArrayRef<Step> cycle) {
  constexpr std::size_t kMostNames = 8;
  std::string names;
  for (const Step& step : cycle.take_front(kMostNames)) names += nameOfStep(step) + " -> ";
  if (cycle.size() > kMostNames) names += "... -> ";
  names += nameOfStep(cycle.front());

  // The last call that the program wrote itself.
  while (cycle.size() > 1 && nameOfStep(cycle.back()).starts_with('(')) cycle = cycle.drop_back();
  const llvm::CallInst& call = *cycle.back().function->calls[cycle.back().nextCall - 1].call;
  if (context.options.allowRecursion) {
    context.reporter.warn({Code::Recursion, "recursion (" + names + ") runs only on a driver with a call stack"}, call);
  } else {
    context.reporter.report({Code::Recursion, "OpenCL does not allow recursion (" + names +
                                                  "); for a driver with a call stack, use --allow-recursion"},
                            call);
  }
}

/// Each function of a cycle reaches all that any of them does.
void summariseCycles(std::deque<FunctionRecord>& records) {
  llvm::DenseMap<const FunctionRecord*, std::size_t> numbers;
  for (const FunctionRecord& record : records) numbers.try_emplace(&record, numbers.size());
  Graph graph(records.size());
  for (const FunctionRecord& caller : records) {
    for (const auto& edge : caller.calls) graph.addEdge(numbers[&caller], numbers[edge.callee]);
  }
  graph.forEachComponent([&](const std::vector<std::size_t>& members, bool /*isCycle*/) {
    FunctionRecord& first = records[members.front()];
    for (const std::size_t member : members) {
      for (const auto& edge : records[member].calls) absorbCallee(first, *edge.callee);
    }
    for (const std::size_t member : members) absorbCallee(records[member], first);
  });
}

}  // namespace

void summariseCallTrees(Context& context) {
  constexpr std::size_t kFinished = ~std::size_t{0};
  llvm::DenseMap<const FunctionRecord*, std::size_t> depths;
  llvm::SmallVector<Step> path;
  bool hasCycles = false;
  for (FunctionRecord& root : context.functions.records()) {
    if (root.calls.empty() || !depths.try_emplace(&root, 0).second) continue;
    path.push_back({&root});
    while (!path.empty()) {
      FunctionRecord& caller = *path.back().function;
      if (path.back().nextCall == caller.calls.size()) {
        for (const auto& edge : caller.calls) absorbCallee(caller, *edge.callee);
        depths[&caller] = kFinished;
        path.pop_back();
        continue;
      }
      FunctionRecord* callee = caller.calls[path.back().nextCall++].callee;
      const auto [depth, isNew] = depths.try_emplace(callee, path.size());
      if (isNew) {
        path.push_back({callee});
      } else if (depth->second != kFinished) {
        reportRecursion(context, llvm::ArrayRef(path).drop_front(depth->second));
        hasCycles = true;
      }
    }
  }
  if (hasCycles) summariseCycles(context.functions.records());
}

}  // namespace ocl2spv::lower
