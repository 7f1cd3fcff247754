#include "lower/call_graph.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <cstddef>
#include <string>

#include "lower/context.h"

namespace ocl2spv::lower {
namespace {

struct Step {
  FunctionRecord* function;
  std::size_t nextCall = 0;
};

Refusal recursionThrough(llvm::ArrayRef<Step> cycle) {
  constexpr std::size_t kMostNames = 8;
  std::string names;
  for (const Step& step : cycle.take_front(kMostNames)) names += sourceName(*step.function->source) + " -> ";
  if (cycle.size() > kMostNames) names += "... -> ";
  return {Code::Recursion, "OpenCL does not allow recursion (" + names + sourceName(*cycle[0].function->source) + ")"};
}

}  // namespace

void summariseCallTrees(Context& context) {
  constexpr std::size_t kFinished = ~std::size_t{0};
  llvm::DenseMap<const FunctionRecord*, std::size_t> depths;
  llvm::SmallVector<Step> path;
  for (FunctionRecord& root : context.functions.records()) {
    if (root.calls.empty() || !depths.try_emplace(&root, 0).second) continue;
    path.push_back({&root});
    while (!path.empty()) {
      FunctionRecord& caller = *path.back().function;
      if (path.back().nextCall == caller.calls.size()) {
        for (const auto& edge : caller.calls) {
          caller.inputs |= edge.callee->inputs;
          caller.contraction.merge(edge.callee->contraction);
        }
        depths[&caller] = kFinished;
        path.pop_back();
        continue;
      }
      const FunctionRecord::CallEdge edge = caller.calls[path.back().nextCall++];
      const auto [depth, isNew] = depths.try_emplace(edge.callee, path.size());
      if (isNew) {
        path.push_back({edge.callee});
      } else if (depth->second != kFinished) {
        context.reporter.report(recursionThrough(llvm::ArrayRef(path).drop_front(depth->second)), *edge.call);
      }
    }
  }
}

}  // namespace ocl2spv::lower
