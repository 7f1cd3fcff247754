#pragma once

#include <llvm/IR/Module.h>

namespace ocl2spv::input {

/// Clang reads the offset of a virtual base through a private pointer, although the virtual table is in global memory.
/// Gives those reads the table's own address space.
void repairVirtualBaseReads(llvm::Module& module);

}  // namespace ocl2spv::input
