#pragma once

#include "builtins/registry/call.h"

namespace ocl2spv::builtins::conversion {

/// A shader has no decoration for saturation or for a rounding mode, so both are computed.
Value convertInShader(Module& module, Value value, Type type, mangle::Kind from, mangle::Kind to,
                      const mangle::Suffix& suffix);

}  // namespace ocl2spv::builtins::conversion
