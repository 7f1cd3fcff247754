// OpenCL C 6.15.7: vload[[a]_half]<lanes> and vstore[[a]_half]<lanes>[_<rounding>].
#pragma once

#include <spirv/unified1/OpenCL.std.h>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/row.h"

namespace ocl2spv::builtins::vector_memory {

using enum OpenCLLIB::Entrypoints;

std::optional<Recipe> parseLoad(std::string_view rest);
std::optional<Recipe> parseStore(std::string_view rest);
std::vector<std::string> listLoads();
std::vector<std::string> listStores();

/// A third argument repeats the number of lanes.
spirv::Value load(Call& call, OpenCLLIB::Entrypoints instruction);
/// A fourth argument is the rounding mode.
spirv::Value storeAsGiven(Call& call, OpenCLLIB::Entrypoints instruction);

inline constexpr Pattern kOffset = number(kSize);
inline constexpr Pattern kLiteral = number(kEnum);
inline constexpr Pattern kHalves = number(kHalf);

inline constexpr Overload kLoad{.scalars = kNumbers,
                                .lanes = kVectors,
                                .result = kT,
                                .parameters = {kOffset, kT.scalar().pointer(kAnySpace), kLiteral},
                                .optional = 1};
inline constexpr Overload kStore{
    .scalars = kNumbers, .lanes = kVectors, .parameters = {kT, kOffset, kT.scalar().pointer(kWritable)}};
template <Lanes lanes>
inline constexpr Overload kLoadHalves{.scalars = kFloat,
                                      .lanes = lanes,
                                      .result = kT,
                                      .parameters = {kOffset, kHalves.pointer(kAnySpace), kLiteral},
                                      .optional = 1};
template <Lanes lanes>
inline constexpr Overload kStoreHalves{
    .scalars = kFloat | kDouble, .lanes = lanes, .parameters = {kT, kOffset, kHalves.pointer(kWritable)}};
template <Lanes lanes>
inline constexpr Overload kStoreRounded{
    .scalars = kFloat | kDouble, .lanes = lanes, .parameters = {kT, kOffset, kHalves.pointer(kWritable), kLiteral}};

inline constexpr auto kRules = std::to_array<Rule>({
    {.prefix = "vload", .parse = parseLoad, .list = listLoads},
    {.prefix = "vstore", .parse = parseStore, .list = listStores},
});

inline constexpr auto kSpirvRows = std::to_array<Row>({
    {.name = "__spirv_ocl_vloadn", .overloads = kLoad, .generator = with<load, Vloadn>},
    {.name = "__spirv_ocl_vload_half", .overloads = kLoadHalves<kScalar>, .generator = with<load, Vload_half>},
    {.name = "__spirv_ocl_vload_halfn", .overloads = kLoadHalves<kVectors>, .generator = with<load, Vload_halfn>},
    {.name = "__spirv_ocl_vloada_halfn", .overloads = kLoadHalves<kVectors>, .generator = with<load, Vloada_halfn>},
    {.name = "__spirv_ocl_vstoren", .overloads = kStore, .generator = with<storeAsGiven, Vstoren>},
    {.name = "__spirv_ocl_vstore_half",
     .overloads = kStoreHalves<kScalar>,
     .generator = with<storeAsGiven, Vstore_half>},
    {.name = "__spirv_ocl_vstore_half_r",
     .overloads = kStoreRounded<kScalar>,
     .generator = with<storeAsGiven, Vstore_half_r>},
    {.name = "__spirv_ocl_vstore_halfn",
     .overloads = kStoreHalves<kVectors>,
     .generator = with<storeAsGiven, Vstore_halfn>},
    {.name = "__spirv_ocl_vstore_halfn_r",
     .overloads = kStoreRounded<kVectors>,
     .generator = with<storeAsGiven, Vstore_halfn_r>},
    {.name = "__spirv_ocl_vstorea_halfn",
     .overloads = kStoreHalves<kVectors>,
     .generator = with<storeAsGiven, Vstorea_halfn>},
    {.name = "__spirv_ocl_vstorea_halfn_r",
     .overloads = kStoreRounded<kVectors>,
     .generator = with<storeAsGiven, Vstorea_halfn_r>},
});

}  // namespace ocl2spv::builtins::vector_memory
