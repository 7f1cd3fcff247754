#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "fixture.h"

namespace ocl2spv::test {
namespace {

constexpr const char* kMacros = R"(
#define WITH_DIMENSION(name) size_t OVERLOAD __spirv_BuiltIn##name(int);
#define PLAIN(type, name) type OVERLOAD __spirv_BuiltIn##name(void);
WITH_DIMENSION(GlobalSize) WITH_DIMENSION(GlobalInvocationId) WITH_DIMENSION(GlobalOffset)
WITH_DIMENSION(WorkgroupSize) WITH_DIMENSION(EnqueuedWorkgroupSize) WITH_DIMENSION(LocalInvocationId)
WITH_DIMENSION(NumWorkgroups) WITH_DIMENSION(WorkgroupId)
PLAIN(uint, WorkDim) PLAIN(size_t, GlobalLinearId) PLAIN(uint, LocalInvocationIndex)
PLAIN(uint, SubgroupSize) PLAIN(uint, SubgroupMaxSize) PLAIN(uint, NumSubgroups) PLAIN(uint, NumEnqueuedSubgroups)
PLAIN(uint, SubgroupId) PLAIN(uint, SubgroupLocalInvocationId) PLAIN(uint4, SubgroupEqMask)
PLAIN(uint4, SubgroupGeMask) PLAIN(uint4, SubgroupGtMask) PLAIN(uint4, SubgroupLeMask) PLAIN(uint4, SubgroupLtMask)
#define get_global_size __spirv_BuiltInGlobalSize
#define get_global_id __spirv_BuiltInGlobalInvocationId
#define get_global_offset __spirv_BuiltInGlobalOffset
#define get_local_size __spirv_BuiltInWorkgroupSize
#define get_enqueued_local_size __spirv_BuiltInEnqueuedWorkgroupSize
#define get_local_id __spirv_BuiltInLocalInvocationId
#define get_num_groups __spirv_BuiltInNumWorkgroups
#define get_group_id __spirv_BuiltInWorkgroupId
#define get_work_dim __spirv_BuiltInWorkDim
#define get_global_linear_id __spirv_BuiltInGlobalLinearId
#define get_local_linear_id __spirv_BuiltInLocalInvocationIndex
#define get_sub_group_size __spirv_BuiltInSubgroupSize
#define get_max_sub_group_size __spirv_BuiltInSubgroupMaxSize
#define get_num_sub_groups __spirv_BuiltInNumSubgroups
#define get_enqueued_num_sub_groups __spirv_BuiltInNumEnqueuedSubgroups
#define get_sub_group_id __spirv_BuiltInSubgroupId
#define get_sub_group_local_id __spirv_BuiltInSubgroupLocalInvocationId
#define get_sub_group_eq_mask __spirv_BuiltInSubgroupEqMask
#define get_sub_group_ge_mask __spirv_BuiltInSubgroupGeMask
#define get_sub_group_gt_mask __spirv_BuiltInSubgroupGtMask
#define get_sub_group_le_mask __spirv_BuiltInSubgroupLeMask
#define get_sub_group_lt_mask __spirv_BuiltInSubgroupLtMask
)";

constexpr const char* kWorkItems = R"(
#define ALL(d) *out++ = get_global_size(d); *out++ = get_global_id(d); *out++ = get_global_offset(d); \
               *out++ = get_local_size(d); *out++ = get_enqueued_local_size(d); *out++ = get_local_id(d); \
               *out++ = get_num_groups(d); *out++ = get_group_id(d);
kernel void queries(global ulong* out, global const uint* dimensions, ulong stride) {
  out += get_global_linear_id() * stride;
  *out++ = get_work_dim();
  *out++ = get_local_linear_id();
  ALL(0) ALL(1) ALL(2) ALL(3) ALL(0xffffffff)
  for (int i = 0; i < 5; ++i) { ALL(dimensions[i]) }
})";

using Values = std::vector<std::uint64_t>;

/// The eight queries of ALL for a work-item that is `position` away from the offset.
Values queriesOf(const NdRange& range, std::size_t dimension, std::size_t position) {
  const std::size_t global = range.global[dimension];
  const std::size_t enqueued = range.local[dimension];
  const std::size_t group = position / enqueued;
  return {global,
          range.offset[dimension] + position,
          range.offset[dimension],
          std::min(enqueued, global - group * enqueued),
          enqueued,
          position % enqueued,
          (global + enqueued - 1) / enqueued,
          group};
}

Values expectedOf(const NdRange& range, std::size_t item) {
  Values perDimension;
  std::size_t localId = 0;
  std::size_t localStride = 1;
  for (std::size_t dimension = 0; dimension < 5; ++dimension) {
    Values queries{1, 0, 0, 1, 1, 0, 1, 0};
    if (dimension < range.global.size()) {
      queries = queriesOf(range, dimension, item % range.global[dimension]);
      item /= range.global[dimension];
    }
    localId += queries[5] * localStride;
    localStride *= queries[3];
    perDimension.insert(perDimension.end(), queries.begin(), queries.end());
  }
  Values expected{range.global.size(), localId};
  for (int pass = 0; pass < 2; ++pass) expected.insert(expected.end(), perDimension.begin(), perDimension.end());
  return expected;
}

bool hasPartialGroups() { return Device::current().info<cl_bool>(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) != 0; }

TEST_P(Spelled, WorkItemQueriesInEveryDimension) {
  const Program program = build(kMacros, kWorkItems);
  std::vector<NdRange> ranges{{.global = {8, 15, 4}, .local = {4, 3, 2}, .offset = {100, 7, 50}}};
  // Only a partial group tells the local size from the enqueued one.
  if (hasPartialGroups()) ranges.push_back({.global = {11, 5}, .local = {4, 3}, .offset = {1, 2}});
  for (const NdRange& range : ranges) {
    std::size_t items = 1;
    for (const std::size_t size : range.global) items *= size;
    const std::uint64_t stride = expectedOf(range, 0).size();
    Values out(items * stride, 999);
    const std::vector<std::uint32_t> dimensions{0, 1, 2, 3, 0xffffffff};
    program.run("queries", range, {buffer(out), buffer(dimensions), scalar(stride)});
    for (std::size_t item = 0; item < items; ++item) {
      ASSERT_EQ(Values(out.begin() + item * stride, out.begin() + (item + 1) * stride), expectedOf(range, item))
          << item;
    }
  }
}

constexpr const char* kSubGroups = R"(
kernel __attribute__((intel_reqd_sub_group_size(8))) void queries(global uint* out) {
  out += get_global_id(0) * 11;
  *out++ = get_max_sub_group_size();
  *out++ = get_sub_group_size();
  *out++ = get_num_sub_groups();
  *out++ = get_enqueued_num_sub_groups();
  *out++ = get_sub_group_id();
  *out++ = get_sub_group_local_id();
#if MASKS
  const uint members = (1 << get_sub_group_size()) - 1;
  *out++ = get_sub_group_eq_mask().x & members;
  *out++ = get_sub_group_ge_mask().x & members;
  *out++ = get_sub_group_gt_mask().x & members;
  *out++ = get_sub_group_le_mask().x & members;
  *out++ = get_sub_group_lt_mask().x & members;
#endif
})";

TEST_P(Spelled, SubGroupQueries) {
  const bool isPocl = Device::current().isPocl();
  const bool hasMasks = deviceHas("cl_khr_subgroup_ballot") && !isPocl;
  const std::uint32_t local = hasPartialGroups() ? 20 : 24;
  const std::uint32_t global = hasPartialGroups() ? 51 : 48;
  std::vector<std::uint32_t> out(global * 11);
  build(kMacros, kSubGroups, {.flags = hasMasks ? "-DMASKS=1" : ""})
      .run("queries", {.global = {global}, .local = {local}}, {buffer(out)});
  for (std::uint32_t item = 0; item < global; ++item) {
    const std::uint32_t groupSize = std::min(local, global - item / local * local);
    const std::uint32_t id = item % local / 8;
    const std::uint32_t lane = item % local % 8;
    const std::uint32_t size = std::min(8U, groupSize - id * 8);
    const std::uint32_t own = 1U << lane;
    const std::uint32_t above = (1U << size) - 2 * own;
    std::vector<std::uint32_t> expected{8, size, (groupSize + 7) / 8, 3, id, lane};
    if (hasMasks) expected.insert(expected.end(), {own, above | own, above, 2 * own - 1, own - 1});
    const auto first = out.begin() + item * 11;
    std::vector actual(first, first + expected.size());
    if (isPocl) actual.erase(actual.begin() + 3);
    if (isPocl) expected.erase(expected.begin() + 3);
    ASSERT_EQ(actual, expected) << item;
  }
  if (isPocl) GTEST_SKIP() << "PoCL has no masks, and its get_enqueued_num_sub_groups is always 1; the rest ran";
}

TEST(WorkItems, BuiltInVariablesAndWholeVectorsAreRead) {
  const Program program = buildIr(R"(
    @__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>, align 32
    @__spirv_BuiltInWorkgroupId = external addrspace(1) constant <3 x i64>, align 32
    @__spirv_BuiltInWorkDim = external addrspace(1) constant i32, align 4
    declare spir_func <3 x i32> @_Z28__spirv_BuiltInWorkgroupSizev()
    define spir_kernel void @k(ptr addrspace(1) %out) {
      %ids = load <3 x i64>, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId, align 32
      %y = extractelement <3 x i64> %ids, i32 1
      %group = load i64, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInWorkgroupId, i64 8)
      %group32 = trunc i64 %group to i32
      %dimensions = load i32, ptr addrspace(1) @__spirv_BuiltInWorkDim
      %sizes = call spir_func <3 x i32> @_Z28__spirv_BuiltInWorkgroupSizev()
      %size = extractelement <3 x i32> %sizes, i32 1
      %a = insertelement <4 x i32> zeroinitializer, i32 %group32, i32 0
      %b = insertelement <4 x i32> %a, i32 %dimensions, i32 1
      %c = insertelement <4 x i32> %b, i32 %size, i32 2
      %place = getelementptr <4 x i32>, ptr addrspace(1) %out, i64 %y
      store <4 x i32> %c, ptr addrspace(1) %place
      ret void
    })");
  std::vector<std::array<int, 4>> out(6);
  program.run("k", {.global = {1, 6}, .local = {1, 3}}, {buffer(out)});
  for (int y = 0; y < 6; ++y) EXPECT_EQ(out[y], (std::array{y / 3, 2, 3, 0})) << y;
}

}  // namespace
}  // namespace ocl2spv::test
