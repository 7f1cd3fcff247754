// The strongly connected components of a graph whose nodes are numbered from 0.
#pragma once

#include <llvm/ADT/GraphTraits.h>
#include <llvm/ADT/SCCIterator.h>

#include <cstddef>
#include <vector>

namespace ocl2spv {

struct GraphNode {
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

class Graph {
 public:
  explicit Graph(std::size_t count) : nodes_(count) {
    for (const GraphNode& node : nodes_) root_.successors.push_back(&node);
  }

  void addEdge(std::size_t from, std::size_t to) { nodes_[from].successors.push_back(&nodes_[to]); }

  /// Calls `visit(members, isCycle)` for each component, after all that it leads to.
  void forEachComponent(auto visit) const {
    std::vector<std::size_t> members;
    for (auto component = llvm::scc_begin(&root_); (*component).front() != &root_; ++component) {
      members.clear();
      for (const GraphNode* node : *component) members.push_back(node - nodes_.data());
      visit(members, component.hasCycle());
    }
  }

 private:
  std::vector<GraphNode> nodes_;
  GraphNode root_;
};

}  // namespace ocl2spv
