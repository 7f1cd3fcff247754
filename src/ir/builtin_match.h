#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include "builtins/registry/table.h"
#include "ir/names.h"

namespace ocl2spv::ir {

/// The row that a declaration fits, if it has only numbers, pointers and events, and the runtime has not claimed it.
std::optional<builtins::Match> matchOf(const Options& options, const Function& declaration,
                                       const mangle::Signature& signature);

}  // namespace ocl2spv::ir
