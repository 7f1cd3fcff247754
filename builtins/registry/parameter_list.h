// Parameter types as a runtime spells them when it registers a builtin: "float4, global const uint*".
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "builtins/registry/registry.h"
#include "mangle/signature.h"

namespace ocl2spv::builtins {

struct ParameterType {
  mangle::Type type;             ///< An integer without a width is as wide as an address.
  bool hasAddressSpace = false;  ///< If not, a pointer into any space matches.

  [[nodiscard]] mangle::Type resolved(unsigned addressBits) const;
};

/// Returns nothing for text that is not such a list.
std::optional<std::vector<ParameterType>> parseParameterList(std::string_view text);

/// A function that is not mangled is compared as far as its IR types go: without signs, pointees and names.
bool matches(std::span<const ParameterType> parameters, const Declaration& declaration);

}  // namespace ocl2spv::builtins
