#pragma once

#include <llvm/IR/Module.h>

namespace ocl2spv::legalize {

/// Older versions of clang pass the events of wait_group_events through a generic pointer, even in OpenCL C 1.2. This
/// passes the private pointer instead, so that the program needs no generic address space.
void passEventsPrivately(llvm::Module& module);

}  // namespace ocl2spv::legalize
