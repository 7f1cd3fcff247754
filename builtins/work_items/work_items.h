// Work-item and sub-group queries. Each built-in variable gives two rows: OpenCL C's name and the __spirv_ one.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::work_items {

using Shape = BuiltInVariable::Shape;

struct Variable {
  std::string_view function;
  std::string_view symbol;
  spv::BuiltIn builtIn;
  Shape shape;
  target::Feature feature;
};

inline constexpr auto kVariables = [] {
  using enum spv::BuiltIn;
  using enum Shape;
  constexpr target::Feature subgroups = "cl_khr_subgroups";
  constexpr target::Feature ballot = "cl_khr_subgroup_ballot";
  return std::to_array<Variable>({
      {"get_work_dim", "__spirv_BuiltInWorkDim", WorkDim, Count},
      {"get_global_size", "__spirv_BuiltInGlobalSize", GlobalSize, Extent},
      {"get_global_id", "__spirv_BuiltInGlobalInvocationId", GlobalInvocationId, Point},
      {"get_global_offset", "__spirv_BuiltInGlobalOffset", GlobalOffset, Point},
      {"get_global_linear_id", "__spirv_BuiltInGlobalLinearId", GlobalLinearId, Index},
      {"get_local_size", "__spirv_BuiltInWorkgroupSize", WorkgroupSize, Extent},
      {"get_enqueued_local_size", "__spirv_BuiltInEnqueuedWorkgroupSize", EnqueuedWorkgroupSize, Extent},
      {"get_local_id", "__spirv_BuiltInLocalInvocationId", LocalInvocationId, Point},
      {"get_local_linear_id", "__spirv_BuiltInLocalInvocationIndex", LocalInvocationIndex, Index},
      {"get_num_groups", "__spirv_BuiltInNumWorkgroups", NumWorkgroups, Extent},
      {"get_group_id", "__spirv_BuiltInWorkgroupId", WorkgroupId, Point},
      {"get_sub_group_size", "__spirv_BuiltInSubgroupSize", SubgroupSize, Count, subgroups},
      {"get_max_sub_group_size", "__spirv_BuiltInSubgroupMaxSize", SubgroupMaxSize, Count, subgroups},
      {"get_num_sub_groups", "__spirv_BuiltInNumSubgroups", NumSubgroups, Count, subgroups},
      {"get_enqueued_num_sub_groups", "__spirv_BuiltInNumEnqueuedSubgroups", NumEnqueuedSubgroups, Count, subgroups},
      {"get_sub_group_id", "__spirv_BuiltInSubgroupId", SubgroupId, Count, subgroups},
      {"get_sub_group_local_id", "__spirv_BuiltInSubgroupLocalInvocationId", SubgroupLocalInvocationId, Count,
       subgroups},
      {"get_sub_group_eq_mask", "__spirv_BuiltInSubgroupEqMask", SubgroupEqMask, Mask, ballot},
      {"get_sub_group_ge_mask", "__spirv_BuiltInSubgroupGeMask", SubgroupGeMask, Mask, ballot},
      {"get_sub_group_gt_mask", "__spirv_BuiltInSubgroupGtMask", SubgroupGtMask, Mask, ballot},
      {"get_sub_group_le_mask", "__spirv_BuiltInSubgroupLeMask", SubgroupLeMask, Mask, ballot},
      {"get_sub_group_lt_mask", "__spirv_BuiltInSubgroupLtMask", SubgroupLtMask, Mask, ballot},
  });
}();

inline constexpr Overload kOneDimension{.result = kSizeT, .parameters = {number(kUInt)}};
inline constexpr Overload kIndex{.result = kSizeT};
inline constexpr Overload kCount{.result = number(kUInt)};
inline constexpr Overload kMask{.result = number(kUInt, 4)};

constexpr Overloads functionOverloads(Shape shape) {
  switch (shape) {
    case Shape::Index: return kIndex;
    case Shape::Count: return kCount;
    case Shape::Mask: return kMask;
    default: return kOneDimension;
  }
}

// Front ends differ in the width that they give a __spirv_ query, so these take both.
inline constexpr Overload kAnyWidth{.result = number(kUInt | kULong)};
inline constexpr auto kOneOrAllDimensions = std::to_array<Overload>({
    {.result = number(kUInt | kULong), .parameters = {kWord}},
    {.result = number(kUInt | kULong, 3)},
});

constexpr Overloads symbolOverloads(Shape shape) {
  switch (shape) {
    case Shape::Index:
    case Shape::Count: return kAnyWidth;
    case Shape::Mask: return kMask;
    default: return kOneOrAllDimensions;
  }
}

constexpr Row rowOf(const Variable& variable, bool isSymbol) {
  return {isSymbol ? variable.symbol : variable.function,
          isSymbol ? symbolOverloads(variable.shape) : functionOverloads(variable.shape),
          BuiltInVariable{variable.builtIn, variable.shape}, variable.feature};
}

inline constexpr auto kRows = []<std::size_t... indexes>(std::index_sequence<indexes...>) {
  return std::array{rowOf(kVariables[indexes], false)..., rowOf(kVariables[indexes], true)...};
}(std::make_index_sequence<kVariables.size()>{});

}  // namespace ocl2spv::builtins::work_items
