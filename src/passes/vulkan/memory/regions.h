// Which private and local objects a pointer may lead into. Objects whose pointers can meet are one region.
#pragma once

#include "passes/vulkan/passes.h"

namespace ocl2spv::passes::vulkan {

struct Access {
  Use* address;
  Type* type;
  bool isAtomic;

  [[nodiscard]] Instruction& instruction() const { return *llvm::cast<Instruction>(address->getUser()); }
};

struct Region {
  llvm::SmallVector<AllocaInst*, 1> objects;
  llvm::SmallVector<Access, 0> accesses;
};

/// Local objects must be allocas too. A variable that is only loaded and stored as a whole is in no region.
std::vector<Region> findRegions(llvm::Module& module);

}  // namespace ocl2spv::passes::vulkan
