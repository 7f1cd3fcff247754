// Barriers and fences.
#pragma once

#include <array>

#include "builtins/row.h"
#include "builtins/sync/groups.h"
#include "builtins/sync/memory_model.h"

namespace ocl2spv::builtins::barriers {

/// (flags[, memory scope])
spirv::Value barrier(Call& call, groups::Group group);
/// (flags)
spirv::Value legacyFence(Call& call, Order order);
/// (flags, order, scope)
spirv::Value workItemFence(Call& call);
/// (execution scope, memory scope, semantics)
spirv::Value spirvBarrier(Call& call);
/// (memory scope, semantics)
spirv::Value spirvFence(Call& call);

inline constexpr Pattern kWord = number(kEnum);
inline constexpr Overload kOneWord{.parameters = {kWord}};
inline constexpr Overload kOneOrTwoWords{.parameters = {kWord, kWord}, .optional = 1};
inline constexpr Overload kTwoWords{.parameters = {kWord, kWord}};
inline constexpr Overload kThreeWords{.parameters = {kWord, kWord, kWord}};

inline constexpr auto kRows = std::to_array<Row>({
    {.name = "barrier", .overloads = kOneWord, .generator = with<barrier, groups::Group::Work>},
    {.name = "work_group_barrier", .overloads = kOneOrTwoWords, .generator = with<barrier, groups::Group::Work>},
    {.name = "sub_group_barrier", .overloads = kOneOrTwoWords, .generator = with<barrier, groups::Group::Sub>},
    {.name = "mem_fence", .overloads = kOneWord, .generator = with<legacyFence, Order::AcquireRelease>},
    {.name = "read_mem_fence", .overloads = kOneWord, .generator = with<legacyFence, Order::Acquire>},
    {.name = "write_mem_fence", .overloads = kOneWord, .generator = with<legacyFence, Order::Release>},
    {.name = "atomic_work_item_fence", .overloads = kThreeWords, .generator = workItemFence},
    {.name = "__spirv_ControlBarrier", .overloads = kThreeWords, .generator = spirvBarrier},
    {.name = "__spirv_MemoryBarrier", .overloads = kTwoWords, .generator = spirvFence},
});

}  // namespace ocl2spv::builtins::barriers
