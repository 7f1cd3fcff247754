#include "passes/workarounds/passes.h"

#include "ir/loops.h"

namespace ocl2spv::passes::workarounds {

void makeLoopsReducible(Job& job) {
  ReducibilityTest test;
  for (Function& function : job.module) makeReducible(function, job.budget, test);
}

}  // namespace ocl2spv::passes::workarounds
