#pragma once

#include <vector>

#include "ir/names.h"

namespace ocl2spv::ir {

/// Whether each loop has one entry. Every function is asked, so this takes linear time and keeps its memory.
class ReducibilityTest {
 public:
  bool isPassedBy(const Function& function);

 private:
  struct Node {
    unsigned first = 0;   ///< Its place in a depth-first search, from 1; 0 if that does not reach it.
    unsigned last = 0;    ///< The last place among its descendants; 0 while they are searched.
    unsigned header = 0;  ///< The block number of a loop that it has been merged into, or its own.
    bool isHeader = false;
  };

  void search(const Function& function);
  bool mergeLoop(const BasicBlock& header);
  unsigned outermost(unsigned number);

  std::vector<Node> nodes_;  // By block number, as is the next.
  std::vector<const BasicBlock*> blocks_;
  std::vector<const BasicBlock*> order_;
};

}  // namespace ocl2spv::ir
