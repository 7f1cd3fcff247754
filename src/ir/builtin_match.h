#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include "builtins/registry/table.h"
#include "ir/names.h"

namespace ocl2spv::ir {

struct MatchedBuiltin {
  mangle::Signature signature;
  builtins::Match match;
};

/// The row that a declaration fits, if it has only numbers, pointers and events, and the runtime has not claimed it.
std::optional<MatchedBuiltin> matchOf(const Options& options, const Function& declaration);

}  // namespace ocl2spv::ir
