// cl_khr_kernel_clock. The result's type says whether the 64 bits come whole or as a low and a high half.
#pragma once

#include <array>

#include "builtins/objects/common.h"

namespace ocl2spv::builtins::kernel_clock {

spirv::Value read(Call& call, spv::Scope scope);
spirv::Value spelledRead(Call& call);

inline constexpr Overload kWhole{.result = number(kULong)};
inline constexpr Overload kHalves{.result = number(kUInt, 2)};
inline constexpr auto kSpelled = std::to_array<Overload>({
    {.result = kWhole.result, .parameters = {objects::kWord}},
    {.result = kHalves.result, .parameters = {objects::kWord}},
});

template <spv::Scope scope>
inline constexpr Generator kRead = with<read, scope>;
inline constexpr const char* kFeature = "cl_khr_kernel_clock";

inline constexpr auto kRows = std::to_array<Row>({
    {"clock_read_device", kWhole, kRead<spv::Scope::Device>, kFeature},
    {"clock_read_work_group", kWhole, kRead<spv::Scope::Workgroup>, kFeature},
    {"clock_read_sub_group", kWhole, kRead<spv::Scope::Subgroup>, kFeature},
    {"clock_read_hilo_device", kHalves, kRead<spv::Scope::Device>, kFeature},
    {"clock_read_hilo_work_group", kHalves, kRead<spv::Scope::Workgroup>, kFeature},
    {"clock_read_hilo_sub_group", kHalves, kRead<spv::Scope::Subgroup>, kFeature},
    {"__spirv_ReadClockKHR", kSpelled, spelledRead, kFeature},
});

}  // namespace ocl2spv::builtins::kernel_clock
