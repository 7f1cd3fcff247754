// From SPIR-V 1.4 an entry point lists every variable that it can reach, through calls and through initialisers.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <cstddef>
#include <vector>

#include "lower/context.h"
#include "support/reach_graph.h"

namespace ocl2spv::lower {

class Interfaces {
 public:
  /// All functions must have been written.
  explicit Interfaces(Context& context);

  std::vector<spirv::Operand> of(const FunctionRecord& kernel);

 private:
  Context& context_;
  llvm::DenseMap<const void*, std::size_t> numbers_;  // The functions, and then the constants.
  std::vector<const llvm::Constant*> constants_;
  std::vector<ReachGraph::Node> nodes_;
  ReachGraph graph_;
};

}  // namespace ocl2spv::lower
