// Which objects each of many roots reaches, where the roots share most of their paths.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "support/budget.h"

namespace ocl2spv {

/// It has a node only for an object, and where paths to objects fork.
class ReachGraph {
 public:
  using Node = std::size_t;
  static constexpr Node kNothing = SIZE_MAX;

  /// The node for what leads to `successors`, and is itself the object of this number if one is given.
  Node add(std::vector<Node> successors, std::optional<std::size_t> object = std::nullopt);

  /// The objects in the order in which they were added. The walk is charged to the budget as `construct`.
  [[nodiscard]] std::vector<std::size_t> objects(Node root, Budget& budget, const char* construct) const;

 private:
  struct Entry {
    std::vector<Node> successors;
    std::optional<std::size_t> object;
  };

  std::vector<Entry> entries_;
};

}  // namespace ocl2spv
