// enqueue_kernel and the kernel queries. Clang passes a block as two arguments: the kernel that it made to run the
// block, and the block's literal, which is {int size, int alignment, invoke pointer, captures...}.
#pragma once

#include <array>

#include "builtins/enqueue/events.h"
#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::enqueue {

using events::kList;
using events::kQueue;
using enum spv::Op;

/// Which of its optional parts a call of enqueue_kernel has.
struct Form {
  bool hasEvents = false;
  bool hasLocalSizes = false;
};

spirv::Value launch(Call& call, Form form);
/// An ND-range may stand before the block.
spirv::Value query(Call& call, spv::Op opcode);
/// In these, the literal's size and alignment follow the block.
spirv::Value spelledLaunch(Call& call);
spirv::Value spelledQuery(Call& call, spv::Op opcode);

inline constexpr Pattern kRange = kAnything.pointer(kPrivate | kGeneric);
inline constexpr Pattern kKernel = kAnything.pointer(kAnySpace);
inline constexpr Pattern kLiteral = kAnything.pointer(kWritable);
inline constexpr Pattern kSizes = kSizeT.pointer(kPrivate | kGeneric);

inline constexpr Overload kBasic{.result = kWord, .parameters = {kQueue, kWord, kRange, kKernel, kLiteral}};
inline constexpr Overload kEvents{.result = kWord,
                                  .parameters = {kQueue, kWord, kRange, kWord, kList, kList, kKernel, kLiteral}};
inline constexpr Overload kLocalSizes{.result = kWord,
                                      .parameters = {kQueue, kWord, kRange, kKernel, kLiteral, kWord, kSizes}};
inline constexpr Overload kBoth{
    .result = kWord, .parameters = {kQueue, kWord, kRange, kWord, kList, kList, kKernel, kLiteral, kWord, kSizes}};
inline constexpr Overload kQuery{.result = kWord, .parameters = {kKernel, kLiteral}};
inline constexpr Overload kRangeQuery{.result = kWord, .parameters = {kRange, kKernel, kLiteral}};
inline constexpr Overload kSpelledLaunch{
    .result = kWord,
    .parameters = {kQueue, kWord, kRange, kWord, kList, kList, kKernel, kLiteral, kWord, kWord},
    .takesMore = true};
inline constexpr Overload kSpelledQuery{.result = kWord, .parameters = {kKernel, kLiteral, kWord, kWord}};
inline constexpr Overload kSpelledRangeQuery{.result = kWord, .parameters = {kRange, kKernel, kLiteral, kWord, kWord}};

inline constexpr auto kRows = std::to_array<Row>({
    {"__enqueue_kernel_basic", kBasic, Custom{with<launch, Form{}>, {OpEnqueueKernel}}},
    {"__enqueue_kernel_basic_events", kEvents, Custom{with<launch, Form{.hasEvents = true}>, {OpEnqueueKernel}}},
    {"__enqueue_kernel_varargs", kLocalSizes, Custom{with<launch, Form{.hasLocalSizes = true}>, {OpEnqueueKernel}}},
    {"__enqueue_kernel_events_varargs", kBoth,
     Custom{with<launch, Form{.hasEvents = true, .hasLocalSizes = true}>, {OpEnqueueKernel}}},
    {"__get_kernel_work_group_size_impl", kQuery,
     Custom{with<query, OpGetKernelWorkGroupSize>, {OpGetKernelWorkGroupSize}}},
    {"__get_kernel_preferred_work_group_size_multiple_impl", kQuery,
     Custom{with<query, OpGetKernelPreferredWorkGroupSizeMultiple>, {OpGetKernelPreferredWorkGroupSizeMultiple}}},
    {"__get_kernel_sub_group_count_for_ndrange_impl", kRangeQuery,
     Custom{with<query, OpGetKernelNDrangeSubGroupCount>, {OpGetKernelNDrangeSubGroupCount}}, "cl_khr_subgroups"},
    {"__get_kernel_max_sub_group_size_for_ndrange_impl", kRangeQuery,
     Custom{with<query, OpGetKernelNDrangeMaxSubGroupSize>, {OpGetKernelNDrangeMaxSubGroupSize}}, "cl_khr_subgroups"},
    {"__spirv_EnqueueKernel", kSpelledLaunch, Custom{spelledLaunch, {OpEnqueueKernel}}},
    {"__spirv_GetKernelWorkGroupSize", kSpelledQuery,
     Custom{with<spelledQuery, OpGetKernelWorkGroupSize>, {OpGetKernelWorkGroupSize}}},
    {"__spirv_GetKernelPreferredWorkGroupSizeMultiple", kSpelledQuery,
     Custom{with<spelledQuery, OpGetKernelPreferredWorkGroupSizeMultiple>,
            {OpGetKernelPreferredWorkGroupSizeMultiple}}},
    {"__spirv_GetKernelNDrangeSubGroupCount", kSpelledRangeQuery,
     Custom{with<spelledQuery, OpGetKernelNDrangeSubGroupCount>, {OpGetKernelNDrangeSubGroupCount}},
     "cl_khr_subgroups"},
    {"__spirv_GetKernelNDrangeMaxSubGroupSize", kSpelledRangeQuery,
     Custom{with<spelledQuery, OpGetKernelNDrangeMaxSubGroupSize>, {OpGetKernelNDrangeMaxSubGroupSize}},
     "cl_khr_subgroups"},
});

}  // namespace ocl2spv::builtins::enqueue
