// The events and markers of device-side queues.
#pragma once

#include <array>
#include <cstddef>

#include "builtins/objects/common.h"

namespace ocl2spv::builtins::events {

using objects::kDeviceEvent;
using objects::kQueue;
using objects::kWord;
using enum spv::Op;

/// A pointer argument as a list of events.
spirv::Value listArgument(Call& call, std::size_t index);

spirv::Value marker(Call& call);

inline constexpr Pattern kList = kDeviceEvent.pointer(kWritable);
inline constexpr Overload kDefaultQueue{.result = kQueue};
inline constexpr Overload kMarker{.result = kWord, .parameters = {kQueue, kWord, kList, kList}};
inline constexpr Overload kCreate{.result = kDeviceEvent};
inline constexpr Overload kCount{.parameters = {kDeviceEvent}};
inline constexpr Overload kIsValid{.result = number(kBool), .parameters = {kDeviceEvent}};
inline constexpr Overload kSetStatus{.parameters = {kDeviceEvent, kWord}};
inline constexpr Overload kProfile{.parameters = {kDeviceEvent, kWord, kAnything.pointer(kGlobal)}};

template <spv::Op opcode>
inline constexpr Generator kPlain = with<objects::untypedInstruction, opcode>;

inline constexpr auto kRows = std::to_array<Row>({
    {"get_default_queue", kDefaultQueue, kPlain<OpGetDefaultQueue>},
    {"enqueue_marker", kMarker, marker},
    {"create_user_event", kCreate, kPlain<OpCreateUserEvent>},
    {"retain_event", kCount, kPlain<OpRetainEvent>},
    {"release_event", kCount, kPlain<OpReleaseEvent>},
    {"is_valid_event", kIsValid, kPlain<OpIsValidEvent>},
    {"set_user_event_status", kSetStatus, kPlain<OpSetUserEventStatus>},
    {"capture_event_profiling_info", kProfile, kPlain<OpCaptureEventProfilingInfo>},
    {"__spirv_GetDefaultQueue", kDefaultQueue, kPlain<OpGetDefaultQueue>},
    {"__spirv_EnqueueMarker", kMarker, marker},
    {"__spirv_CreateUserEvent", kCreate, kPlain<OpCreateUserEvent>},
    {"__spirv_RetainEvent", kCount, kPlain<OpRetainEvent>},
    {"__spirv_ReleaseEvent", kCount, kPlain<OpReleaseEvent>},
    {"__spirv_IsValidEvent", kIsValid, kPlain<OpIsValidEvent>},
    {"__spirv_SetUserEventStatus", kSetStatus, kPlain<OpSetUserEventStatus>},
    {"__spirv_CaptureEventProfilingInfo", kProfile, kPlain<OpCaptureEventProfilingInfo>},
});

}  // namespace ocl2spv::builtins::events
