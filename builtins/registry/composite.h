// A struct, array or vector that a call returns, as a value or through a first pointer.
#pragma once

#include <cstddef>

#include "builtins/registry/call.h"

namespace ocl2spv::builtins {

class CompositeResult {
 public:
  explicit CompositeResult(Call& call) : call_(call), isStored_(call.resultType().isVoid()) {}

  [[nodiscard]] spirv::Type type() const { return isStored_ ? call_.passedType(0) : call_.resultType(); }
  /// The index of the first argument that the source wrote.
  [[nodiscard]] std::size_t firstArgument() const { return isStored_ ? 1 : 0; }

  /// What the generator returns.
  [[nodiscard]] spirv::Value deliver(spirv::Value value) const {
    if (!isStored_) return value;
    call_.module().emitVoid(spv::Op::OpStore, {call_.pointerArgument(0, value.type), value});
    return {};
  }

 private:
  Call& call_;
  bool isStored_;
};

}  // namespace ocl2spv::builtins
