// Finds where each generic pointer may point, apart for each combination of spaces that a function is called with.
#pragma once

#include <deque>
#include <utility>
#include <vector>

#include "passes/emulate/generic_pointers/roles.h"
#include "passes/emulate/generic_pointers/spaces.h"

namespace ocl2spv::passes::emulate::generic {

struct Instance {
  Function* function = nullptr;
  llvm::SmallVector<Spaces, 4> parameters;  ///< None if the function keeps its signature.
  Spaces result = 0;
  bool keepsSignature = false;
  bool isLive = false;
  llvm::DenseMap<const Value*, Spaces> values;  ///< A slot stands for what it holds.
  llvm::DenseMap<const Instruction*, Instance*> callees;
  std::vector<std::pair<Instance*, Instruction*>> callers;

  [[nodiscard]] Spaces of(const Value* pointer) const;
};

struct Inference {
  std::deque<Instance> storage;
  std::vector<Instance*> instances;  ///< At least one for each function with a body. No set has kAsEscaped.
  bool readsEscaped = false;         ///< Whether a pointer that has escaped may come back.
};

Inference infer(Job& job, Roles& roles);

/// Whether the inference loses sight of the pointer at this use.
bool escapes(const Use& use, Role role, const Instance& instance);

// The steps that follow the inference, in this order.
/// Adds an error for the first pointer in each function that cannot do without the generic space.
bool reportObstacles(Job& job, const Inference& inference, Roles& roles);
/// Gives each instance a function of its own. The first of a function keeps it, or the one that keeps the signature.
void separateInstances(llvm::ArrayRef<Instance*> instances);
/// Gives each generic pointer the form for its spaces.
void retype(llvm::ArrayRef<Instance*> instances, Roles& roles, const target::Rules& rules);

}  // namespace ocl2spv::passes::emulate::generic
