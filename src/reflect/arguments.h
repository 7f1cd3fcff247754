#pragma once

#include <llvm/IR/Function.h>
#include <ocl2spv/reflection.hpp>

#include <vector>

namespace ocl2spv::reflect {

/// Names, spellings and qualifiers come from clang's kernel_arg_* metadata where it is there; the rest from the types.
std::vector<KernelArgument> describeArguments(const llvm::Function& kernel);

}  // namespace ocl2spv::reflect
