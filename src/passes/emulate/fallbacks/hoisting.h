#pragma once

#include "ir/divergence.h"
#include "passes/emulate/fallbacks/operations.h"

namespace ocl2spv::passes::emulate::fallbacks {

/// The cheap way to bring a whole sub-group to a reduction or a scan that stands right behind a branch: it moves before
/// the branch, and those that go the other way pass the identity. False if the call is not of that kind.
bool hoist(Builder& builder, CallInst& call, const builtins::Wish& wish, const Divergence& divergence);

}  // namespace ocl2spv::passes::emulate::fallbacks
