// OpenCL C 6.15.7: vload[[a]_half]<lanes> and vstore[[a]_half]<lanes>[_<rounding>].
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::vector_memory {

using enum OpenCLLIB::Entrypoints;

void parseLoad(std::string_view rest, const RowVisitor& visit);
void parseStore(std::string_view rest, const RowVisitor& visit);
std::vector<std::string> listLoads();
std::vector<std::string> listStores();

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
    {"__spirv_ocl_vloadn", kLoad, VectorAccess{Vloadn}},
    {"__spirv_ocl_vload_half", kLoadHalves<kScalar>, VectorAccess{Vload_half}},
    {"__spirv_ocl_vload_halfn", kLoadHalves<kVectors>, VectorAccess{Vload_halfn}},
    {"__spirv_ocl_vloada_halfn", kLoadHalves<kVectors>, VectorAccess{Vloada_halfn}},
    {"__spirv_ocl_vstoren", kStore, VectorAccess{Vstoren}},
    {"__spirv_ocl_vstore_half", kStoreHalves<kScalar>, VectorAccess{Vstore_half}},
    {"__spirv_ocl_vstore_half_r", kStoreRounded<kScalar>, VectorAccess{Vstore_half_r}},
    {"__spirv_ocl_vstore_halfn", kStoreHalves<kVectors>, VectorAccess{Vstore_halfn}},
    {"__spirv_ocl_vstore_halfn_r", kStoreRounded<kVectors>, VectorAccess{Vstore_halfn_r}},
    {"__spirv_ocl_vstorea_halfn", kStoreHalves<kVectors>, VectorAccess{Vstorea_halfn}},
    {"__spirv_ocl_vstorea_halfn_r", kStoreRounded<kVectors>, VectorAccess{Vstorea_halfn_r}},
});

}  // namespace ocl2spv::builtins::vector_memory
