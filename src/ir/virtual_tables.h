// The virtual tables of the Itanium C++ ABI, as clang lays them out.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <optional>

#include "ir/names.h"

namespace ocl2spv::ir {

bool isVirtualTable(const Value& value);

/// The slots that a virtual call may find the function in, counted from where an object points into its table. Unset if
/// its address is also taken elsewhere.
std::optional<llvm::SmallVector<std::uint64_t, 2>> virtualSlotsOf(const Function& function);

}  // namespace ocl2spv::ir
