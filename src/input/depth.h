#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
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
    Extent extent = enter(root, appendChildren);
    while (!path_.empty()) {
      Step& step = path_.back();
      step.children = {std::max(step.children.depth, extent.depth),
                       llvm::SaturatingAdd(step.children.size, extent.size)};
      if (children_.size() > step.firstChild) {
        const Node child = children_.back();
        children_.pop_back();
        extent = enter(child, appendChildren);
      } else {
        extent = extents_[step.node] = {step.children.depth + 1, llvm::SaturatingAdd(step.children.size, 1U)};
        largestTree_ = std::max(largestTree_, extent.size);
        path_.pop_back();
      }
    }
    return extent.depth;
  }

  /// The nodes that a walk from this one, which is measured, would visit if it remembered none.
  [[nodiscard]] std::uint64_t treeSize(Node node) const { return extents_.lookup(node).size; }
  /// The most nodes that a walk from one of those measured would visit if it remembered none.
  [[nodiscard]] std::uint64_t largestTree() const { return largestTree_; }

 private:
  struct Extent {
    unsigned depth = 0;
    unsigned size = 0;
  };
  struct Step {
    Node node;
    std::size_t firstChild;
    Extent children;
  };

  // Returns zeros for a node whose extent is not known yet.
  template <typename AppendChildren>
  Extent enter(Node node, const AppendChildren& appendChildren) {
    const auto [entry, isNew] = extents_.try_emplace(node);
    if (!isNew) return entry->second;
    const std::size_t firstChild = children_.size();
    appendChildren(node, children_);
    // Callers' lists are taken from the back; reversed, they are walked in the order in which LLVM walks them.
    std::reverse(children_.begin() + firstChild, children_.end());
    path_.push_back({node, firstChild});
    return {};
  }

  llvm::DenseMap<Node, Extent> extents_;
  std::vector<Step> path_;
  std::vector<Node> children_;
  unsigned largestTree_ = 0;
};

/// Numbered nodes, each with the numbers of the nodes that it contains.
using Graph = std::vector<std::vector<unsigned>>;

struct Nesting {
  unsigned depth = 0;
  std::uint64_t largestTree = 0;
};

/// Every number in `graph` must be below its size.
inline Nesting nestingOf(const Graph& graph) {
  const auto appendChildren = [&](unsigned node, std::vector<unsigned>& children) {
    children.insert(children.end(), graph[node].begin(), graph[node].end());
  };
  DepthMeter<unsigned> meter;
  unsigned depth = 0;
  for (unsigned node = 0; node < graph.size(); ++node) depth = std::max(depth, meter.measure(node, appendChildren));
  return {depth, meter.largestTree()};
}

}  // namespace ocl2spv::input
