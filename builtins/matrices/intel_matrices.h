// What Intel's GPUs do with blocks and matrices that a sub-group holds in ordinary vectors.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::intel_matrices {

inline constexpr Pattern kInGlobal = kAnything.pointer(kGlobal);
inline constexpr Pattern kInPrivate = kAnything.pointer(kPrivate);
inline constexpr Pattern kPlace = number(kInt, 2);
inline constexpr Pattern kFactor = kT.of(kNumbers).withLanes(kAnyLanes);

/// The element size and the block's width, height and count come first.
inline constexpr std::uint16_t kBlockShape = 0b1111;
inline constexpr Overload kBlockLoad{
    .parameters = {kWord, kWord, kWord, kWord, kInGlobal, kWord, kWord, kWord, kPlace, kInPrivate}};
inline constexpr Overload kBlockStore{
    .parameters = {kWord, kWord, kWord, kWord, kInPrivate, kInGlobal, kWord, kWord, kWord, kPlace}};
inline constexpr Overload kBlockPrefetch{
    .parameters = {kWord, kWord, kWord, kWord, kInGlobal, kWord, kWord, kWord, kPlace}};
inline constexpr Overload kBufferPrefetch{.parameters = {kInGlobal, kWord, kWord}, .optional = 1};
inline constexpr Overload kProduct{.scalars = kNumbers,
                                   .lanes = kAnyLanes,
                                   .result = kFactor,
                                   .parameters = {kWord, kFactor, kFactor, kFactor, kWord},
                                   .optional = 1};

inline constexpr auto kRows = std::to_array<Row>({
    {"__spirv_Subgroup2DBlockLoadINTEL", kBlockLoad, ByGrammar{newer::OpSubgroup2DBlockLoadINTEL, kBlockShape}},
    {"__spirv_Subgroup2DBlockLoadTransformINTEL", kBlockLoad,
     ByGrammar{newer::OpSubgroup2DBlockLoadTransformINTEL, kBlockShape}},
    {"__spirv_Subgroup2DBlockLoadTransposeINTEL", kBlockLoad,
     ByGrammar{newer::OpSubgroup2DBlockLoadTransposeINTEL, kBlockShape}},
    {"__spirv_Subgroup2DBlockStoreINTEL", kBlockStore, ByGrammar{newer::OpSubgroup2DBlockStoreINTEL, kBlockShape}},
    {"__spirv_Subgroup2DBlockPrefetchINTEL", kBlockPrefetch,
     ByGrammar{newer::OpSubgroup2DBlockPrefetchINTEL, kBlockShape, true}},
    {"__spirv_SubgroupBlockPrefetchINTEL", kBufferPrefetch, ByGrammar{newer::OpSubgroupBlockPrefetchINTEL, 0b10, true}},
    {"__spirv_SubgroupMatrixMultiplyAccumulateINTEL", kProduct,
     ByGrammar{newer::OpSubgroupMatrixMultiplyAccumulateINTEL, 0b1}},
});

// OpenCL C's names, which hold the constants.
/// intel_sub_group_2d_block_<action>_<bits>b_<rows>r<columns>x<blocks>c
void parseBlock(std::string_view rest, const RowVisitor& visit);
std::vector<std::string> listBlocks();
/// intel_sub_group_block_prefetch_<type>[<lanes>]
void parsePrefetch(std::string_view rest, const RowVisitor& visit);
std::vector<std::string> listPrefetches();
/// intel_sub_group_<type>_<type>_matrix_mad_k<depth>
void parseProduct(std::string_view rest, const RowVisitor& visit);
std::vector<std::string> listProducts();

inline constexpr auto kRules = std::to_array<Rule>({
    {.prefix = "intel_sub_group_2d_block_", .parse = parseBlock, .list = listBlocks},
    {.prefix = "intel_sub_group_block_prefetch_", .parse = parsePrefetch, .list = listPrefetches},
    {.prefix = "intel_sub_group_", .parse = parseProduct, .list = listProducts},
});

}  // namespace ocl2spv::builtins::intel_matrices
