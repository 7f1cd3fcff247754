#pragma once

#include <llvm/IR/Function.h>

#include "legalize/builder.h"
#include "legalize/traps/attendance.h"

namespace ocl2spv::legalize::traps {

/// Lets a work-item return from `kernel` at any time without leaving the others waiting. `appointments` are all the
/// barriers and group functions of its call tree. They must be in the kernel itself, and in the order of its
/// instructions. Each loop must have one entry. With `keepsShape`, a driver cannot see which way a work-item will take.
void makeProcession(Builder& builder, llvm::Function& kernel, llvm::ArrayRef<Appointment> appointments,
                    bool keepsShape);

}  // namespace ocl2spv::legalize::traps
