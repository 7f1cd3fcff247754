// The strongly connected components of a graph.
#pragma once

#include <llvm/ADT/GraphTraits.h>
#include <llvm/ADT/SCCIterator.h>

#include <cstddef>
#include <deque>
#include <vector>

namespace ocl2spv {

struct GraphNode {
  std::size_t number = 0;
  std::vector<const GraphNode*> successors;
};

}  // namespace ocl2spv

// NOLINTBEGIN(readability-identifier-naming): LLVM gives the names.
template <>
struct llvm::GraphTraits<const ocl2spv::GraphNode*> {
  using NodeRef = const ocl2spv::GraphNode*;
  using ChildIteratorType = std::vector<NodeRef>::const_iterator;
  static NodeRef getEntryNode(NodeRef root) { return root; }
  static ChildIteratorType child_begin(NodeRef node) { return node->successors.begin(); }
  static ChildIteratorType child_end(NodeRef node) { return node->successors.end(); }
};
// NOLINTEND(readability-identifier-naming)

namespace ocl2spv {

/// Nodes are searched in the order in which they are first named.
template <typename Key>
class Graph {
 public:
  GraphNode& add(Key key) {
    GraphNode*& node = index_[key];
    if (node != nullptr) return *node;
    node = &nodes_.emplace_back(GraphNode{.number = keys_.size()});
    keys_.push_back(key);
    root_.successors.push_back(node);
    return *node;
  }
  void addEdge(Key from, Key to) { add(from).successors.push_back(&add(to)); }

  /// Calls `visit(members, isCycle)` for each component, after all that it leads to.
  void forEachComponent(auto visit) const {
    std::vector<Key> members;
    for (auto component = llvm::scc_begin(&root_); (*component).front() != &root_; ++component) {
      members.clear();
      for (const GraphNode* node : *component) members.push_back(keys_[node->number]);
      visit(members, component.hasCycle());
    }
  }

 private:
  std::vector<Key> keys_;
  std::deque<GraphNode> nodes_;
  llvm::DenseMap<Key, GraphNode*> index_;
  GraphNode root_;
};

}  // namespace ocl2spv
