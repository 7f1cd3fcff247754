// SYCL and libclc read work-item ids from external globals such as __spirv_BuiltInWorkgroupId. In SPIR-V these are in a
// storage class that nothing can be cast to or from, and drivers understand only whole loads of them. So addresses into
// them are never written: each load finds its variable and lane again.
#pragma once

#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instruction.h>

#include "lower/function_writer.h"

namespace ocl2spv::lower {

bool isBuiltInVariable(const llvm::GlobalVariable& variable);

/// Whether the instruction loads from a built-in variable or computes an address in one.
bool accessesBuiltInVariable(const llvm::Instruction& instruction);

/// Returns no value for an address.
spirv::Value writeBuiltInAccess(FunctionWriter& writer, const llvm::Instruction& access);

[[noreturn]] void refuseBuiltInAddress();

}  // namespace ocl2spv::lower
