// cl_khr_kernel_clock. The result's type says whether the 64 bits come whole or as a low and a high half.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::kernel_clock {

using enum spv::Op;
using enum Group;

inline constexpr Overload kWhole{.result = number(kULong)};
inline constexpr Overload kHalves{.result = number(kUInt, 2)};
inline constexpr auto kSpelled = std::to_array<Overload>({
    {.result = kWhole.result, .parameters = {kWord}},
    {.result = kHalves.result, .parameters = {kWord}},
});

inline constexpr target::Feature kFeature = "cl_khr_kernel_clock";

inline constexpr auto kRows = std::to_array<Row>({
    {"clock_read_device", kWhole, Scoped{Device, OpReadClockKHR}, kFeature},
    {"clock_read_work_group", kWhole, Scoped{Work, OpReadClockKHR}, kFeature},
    {"clock_read_sub_group", kWhole, Scoped{Sub, OpReadClockKHR}, kFeature},
    {"clock_read_hilo_device", kHalves, Scoped{Device, OpReadClockKHR}, kFeature},
    {"clock_read_hilo_work_group", kHalves, Scoped{Work, OpReadClockKHR}, kFeature},
    {"clock_read_hilo_sub_group", kHalves, Scoped{Sub, OpReadClockKHR}, kFeature},
    {"__spirv_ReadClockKHR", kSpelled, Scoped{Argument, OpReadClockKHR}, kFeature},
});

}  // namespace ocl2spv::builtins::kernel_clock
