#pragma once

#include "passes/emulate/traps/attendance.h"
#include "passes/emulate/traps/company.h"

namespace ocl2spv::passes::emulate::traps {

/// Lets a work-item return from `kernel` at any time without leaving the others waiting. `appointments` are all the
/// barriers and group functions of its call tree. They must be in the kernel itself, and in the order of its
/// instructions. Each loop must have one entry.
void makeProcession(Job& job, Function& kernel, llvm::ArrayRef<Appointment> appointments, const Company& company);

}  // namespace ocl2spv::passes::emulate::traps
