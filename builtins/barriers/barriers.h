// Barriers and fences.
#pragma once

#include <array>

#include "builtins/atomics/memory_model.h"
#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::barriers {

using enum spv::Op;
using enum Group;
using enum Spelling;

inline constexpr Overload kOneWord{.parameters = {kWord}};
inline constexpr Overload kOneOrTwoWords{.parameters = {kWord, kWord}, .optional = 1};
inline constexpr Overload kTwoWords{.parameters = {kWord, kWord}};
inline constexpr Overload kThreeWords{.parameters = {kWord, kWord, kWord}};

/// (barrier, flags[, memory scope]), or SPIR-V's operands.
spirv::Value meetAtNamedBarrier(Call& call, Spelling spelling);

inline constexpr Pattern kNamedBarrier = object(OpTypeNamedBarrier);
inline constexpr Overload kNewNamedBarrier{.result = kNamedBarrier, .parameters = {kWord}};
inline constexpr Overload kAtNamedBarrier{.parameters = {kNamedBarrier, kWord, kWord}, .optional = 1};
inline constexpr Overload kSpelledAtNamedBarrier{.parameters = {kNamedBarrier, kWord, kWord}};

inline constexpr auto kRows = std::to_array<Row>({
    {"barrier", kOneWord, Barrier{Work, OpControlBarrier}},
    {"work_group_barrier", kOneOrTwoWords, Barrier{Work, OpControlBarrier}},
    {"sub_group_barrier", kOneOrTwoWords, Barrier{Sub, OpControlBarrier}},
    {"intel_work_group_barrier_arrive", kOneOrTwoWords, Barrier{Work, OpControlBarrierArriveINTEL}},
    {"intel_work_group_barrier_wait", kOneOrTwoWords, Barrier{Work, OpControlBarrierWaitINTEL}},
    {"mem_fence", kOneWord, Fence{Legacy, Order::AcquireRelease}},
    {"read_mem_fence", kOneWord, Fence{Legacy, Order::Acquire}},
    {"write_mem_fence", kOneWord, Fence{Legacy, Order::Release}},
    {"atomic_work_item_fence", kThreeWords, Fence{C11}},
    {"__spirv_ControlBarrier", kThreeWords, Barrier{Argument, OpControlBarrier}},
    {"__spirv_ControlBarrierArriveINTEL", kThreeWords, Barrier{Argument, OpControlBarrierArriveINTEL}},
    {"__spirv_ControlBarrierWaitINTEL", kThreeWords, Barrier{Argument, OpControlBarrierWaitINTEL}},
    {"__spirv_MemoryBarrier", kTwoWords, Fence{Spirv}},
    {"named_barrier_init", kNewNamedBarrier, Instruction{OpNamedBarrierInitialize}},
    {"work_group_named_barrier", kAtNamedBarrier, Custom{with<meetAtNamedBarrier, C11>, {OpMemoryNamedBarrier}}},
    {"__spirv_NamedBarrierInitialize", kNewNamedBarrier, Instruction{OpNamedBarrierInitialize}},
    {"__spirv_MemoryNamedBarrier", kSpelledAtNamedBarrier,
     Custom{with<meetAtNamedBarrier, Spirv>, {OpMemoryNamedBarrier}}},
});

}  // namespace ocl2spv::builtins::barriers
