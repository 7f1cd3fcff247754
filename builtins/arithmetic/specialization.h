// Specialisation constants, whose values the host may replace before it builds the program.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/row.h"

namespace ocl2spv::builtins::specialization {

/// A rule, since the generator remembers the constants that it has declared.
std::optional<Recipe> parseScalar(std::string_view rest);
std::vector<std::string> listScalar();
spirv::Value compose(Call& call);

inline constexpr auto kComposite = std::to_array<Overload>({
    {.result = kAnything, .takesMore = true},
    {.result = kThroughPointer, .takesMore = true},
});

inline constexpr auto kRules =
    std::to_array<Rule>({{.prefix = "__spirv_SpecConstant", .parse = parseScalar, .list = listScalar}});
inline constexpr auto kSpirvRows = std::to_array<Row>({
    {.name = "__spirv_SpecConstantComposite", .overloads = kComposite, .generator = compose},
});

}  // namespace ocl2spv::builtins::specialization
