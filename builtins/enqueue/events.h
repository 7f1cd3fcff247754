// The events and markers of device-side queues.
#pragma once

#include <array>

#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::events {

using enum spv::Op;

inline constexpr Pattern kQueue = object(OpTypeQueue);
inline constexpr Pattern kDeviceEvent = object(OpTypeDeviceEvent);
inline constexpr Pattern kList = kDeviceEvent.pointer(kWritable);
inline constexpr Overload kDefaultQueue{.result = kQueue};
inline constexpr Overload kMarker{.result = kWord, .parameters = {kQueue, kWord, kList, kList}};
inline constexpr Overload kCreate{.result = kDeviceEvent};
inline constexpr Overload kCount{.parameters = {kDeviceEvent}};
inline constexpr Overload kIsValid{.result = number(kBool), .parameters = {kDeviceEvent}};
inline constexpr Overload kSetStatus{.parameters = {kDeviceEvent, kWord}};
inline constexpr Overload kProfile{.parameters = {kDeviceEvent, kWord, kAnything.pointer(kGlobal)}};

inline constexpr auto kRows = std::to_array<Row>({
    {"get_default_queue", kDefaultQueue, Instruction{OpGetDefaultQueue}},
    {"enqueue_marker", kMarker, Instruction{OpEnqueueMarker, Pointee::Event}},
    {"create_user_event", kCreate, Instruction{OpCreateUserEvent}},
    {"retain_event", kCount, Instruction{OpRetainEvent}},
    {"release_event", kCount, Instruction{OpReleaseEvent}},
    {"is_valid_event", kIsValid, Instruction{OpIsValidEvent}},
    {"set_user_event_status", kSetStatus, Instruction{OpSetUserEventStatus}},
    {"capture_event_profiling_info", kProfile, Instruction{OpCaptureEventProfilingInfo}},
    {"__spirv_GetDefaultQueue", kDefaultQueue, Instruction{OpGetDefaultQueue}},
    {"__spirv_EnqueueMarker", kMarker, Instruction{OpEnqueueMarker, Pointee::Event}},
    {"__spirv_CreateUserEvent", kCreate, Instruction{OpCreateUserEvent}},
    {"__spirv_RetainEvent", kCount, Instruction{OpRetainEvent}},
    {"__spirv_ReleaseEvent", kCount, Instruction{OpReleaseEvent}},
    {"__spirv_IsValidEvent", kIsValid, Instruction{OpIsValidEvent}},
    {"__spirv_SetUserEventStatus", kSetStatus, Instruction{OpSetUserEventStatus}},
    {"__spirv_CaptureEventProfilingInfo", kProfile, Instruction{OpCaptureEventProfilingInfo}},
});

}  // namespace ocl2spv::builtins::events
