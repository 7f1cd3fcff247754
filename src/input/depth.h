#pragma once

#include <llvm/ADT/DenseMap.h>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace ocl2spv::input {

/// Measures how deep a recursive walk over a graph would go, without recursing itself. Each node is visited once over
/// all calls, and an edge that closes a cycle adds nothing.
template <typename Node>
class DepthMeter {
 public:
  /// The number of nodes on the longest chain from `root`. `appendChildren(node, vector)` lists a node's edges.
  template <typename AppendChildren>
  unsigned measure(Node root, const AppendChildren& appendChildren) {
    unsigned depth = enter(root, appendChildren);
    while (!path_.empty()) {
      Step& step = path_.back();
      step.deepestChild = std::max(step.deepestChild, depth);
      if (children_.size() > step.firstChild) {
        const Node child = children_.back();
        children_.pop_back();
        depth = enter(child, appendChildren);
      } else {
        depth = depths_[step.node] = step.deepestChild + 1;
        path_.pop_back();
      }
    }
    return depth;
  }

 private:
  struct Step {
    Node node;
    std::size_t firstChild;
    unsigned deepestChild;
  };

  // Returns 0 for a node whose depth is not known yet.
  template <typename AppendChildren>
  unsigned enter(Node node, const AppendChildren& appendChildren) {
    const auto [entry, isNew] = depths_.try_emplace(node, 0);
    if (!isNew) return entry->second;
    const std::size_t firstChild = children_.size();
    appendChildren(node, children_);
    // Callers' lists are taken from the back; reversed, they are walked in the order in which LLVM walks them.
    std::reverse(children_.begin() + firstChild, children_.end());
    path_.push_back({node, firstChild, 0});
    return 0;
  }

  llvm::DenseMap<Node, unsigned> depths_;
  std::vector<Step> path_;
  std::vector<Node> children_;
};

/// Numbered nodes, each with the numbers of the nodes that it contains.
using Graph = std::vector<std::vector<unsigned>>;

/// Every number in `graph` must be below its size.
inline bool nestsDeeperThan(const Graph& graph, unsigned limit) {
  if (graph.size() <= limit) return false;
  const auto appendChildren = [&](unsigned node, std::vector<unsigned>& children) {
    children.insert(children.end(), graph[node].begin(), graph[node].end());
  };
  DepthMeter<unsigned> meter;
  for (unsigned node = 0; node < graph.size(); ++node) {
    if (meter.measure(node, appendChildren) > limit) return true;
  }
  return false;
}

}  // namespace ocl2spv::input
