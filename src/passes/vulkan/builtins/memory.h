// The builtins that take pointers, as loads and stores. Each function writes at the builder's place, and returns what
// stands for the call, or null if that can stay.
#pragma once

#include "passes/vulkan/passes.h"

namespace ocl2spv::passes::vulkan {

Value* accessVector(Builder& builder, CallInst& call, builtins::VectorAccess what);
/// OpLoad and OpStore, with or without a predicate, and atomic_init.
Value* accessPlainly(Builder& builder, CallInst& call);
Value* copyTogether(Builder& builder, CallInst& call, const mangle::Signature& signature);
/// For the compare-exchange of C11, which takes a pointer to it.
Value* passExpectedValue(Builder& builder, CallInst& call);

}  // namespace ocl2spv::passes::vulkan
