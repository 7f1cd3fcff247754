#include "support/reach_graph.h"

#include <algorithm>
#include <queue>
#include <utility>

namespace ocl2spv {

ReachGraph::Node ReachGraph::add(std::vector<Node> successors, std::optional<std::size_t> object) {
  std::erase(successors, kNothing);
  std::ranges::sort(successors);
  successors.erase(std::unique(successors.begin(), successors.end()), successors.end());
  if (!object) {
    if (successors.empty()) return kNothing;
    // What adds nothing to all that its last successor leads to shares that node.
    const std::vector<Node>& onward = entries_[successors.back()].successors;
    const auto isOnward = [&](Node other) { return std::ranges::binary_search(onward, other); };
    if (std::all_of(successors.begin(), successors.end() - 1, isOnward)) return successors.back();
  }
  entries_.push_back({std::move(successors), object});
  return entries_.size() - 1;
}

std::vector<std::size_t> ReachGraph::objects(Node root, Budget& budget, const char* construct) const {
  constexpr std::size_t kEdgesPerStep = 8;
  std::vector<std::size_t> objects;
  std::size_t edges = 0;
  // Nodes are numbered after their successors, so if the highest is taken first, all paths to one arrive together.
  std::priority_queue<Node> pending;
  if (root != kNothing) pending.push(root);
  for (Node last = kNothing; !pending.empty(); ++edges) {
    const Node node = pending.top();
    pending.pop();
    if (std::exchange(last, node) == node) continue;
    if (const std::optional<std::size_t> object = entries_[node].object) objects.push_back(*object);
    for (const Node successor : entries_[node].successors) pending.push(successor);
  }
  budget.charge(edges / kEdgesPerStep, construct);
  std::ranges::reverse(objects);
  return objects;
}

}  // namespace ocl2spv
