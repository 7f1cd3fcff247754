// Copies between global and local memory that a work-group makes together, and prefetch.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "builtins/registry/fallbacks.h"
#include "builtins/registry/shapes.h"

namespace ocl2spv::builtins::async_copies {

using enum spv::Op;

/// The stride is optional. The spelled forms have the scope as one more, first, argument.
spirv::Value copy(Call& call, bool isSpelled);
spirv::Value wait(Call& call, bool isSpelled);
/// Refuses all but the constant Workgroup.
void checkScope(std::optional<std::uint64_t> scope);

inline constexpr Pattern kEvent = object(spv::Op::OpTypeEvent);
inline constexpr Pattern kEvents = kEvent.pointer(kWritable);

/// To local memory and from it, with the parameters that `list` puts around the destination and the source.
constexpr std::array<Overload, 2> bothWays(auto list) {
  Overload in{.scalars = kNumbers, .lanes = kAnyLanes, .result = kEvent};
  Overload out = in;
  in.parameters = list(kT.pointer(kLocal), kT.pointer(kGlobal));
  out.parameters = list(kT.pointer(kGlobal), kT.pointer(kLocal));
  return {in, out};
}

using Parameters = decltype(Overload::parameters);
inline constexpr auto kCopies = bothWays([](Pattern to, Pattern from) { return Parameters{to, from, kSizeT, kEvent}; });
inline constexpr auto kStridedCopies =
    bothWays([](Pattern to, Pattern from) { return Parameters{to, from, kSizeT, kSizeT, kEvent}; });
inline constexpr auto kSpelledCopies =
    bothWays([](Pattern to, Pattern from) { return Parameters{kWord, to, from, kSizeT, kSizeT, kEvent}; });
inline constexpr Overload kWait{.parameters = {number(kInt), kEvents}};
inline constexpr Overload kSpelledWait{.parameters = {kWord, kWord, kEvents}};
inline constexpr Overload kPrefetch{
    .scalars = kNumbers, .lanes = kAnyLanes, .parameters = {kT.pointer(kGlobal), kSizeT}};

/// After the two pointers, each with its offset, come `sizes` numbers and the event.
template <std::size_t sizes>
bool endsInSizes(const Declaration& declaration) {
  const std::vector<Type>& given = declaration.parameters;
  return !declaration.isVariadic && given.size() == 4 + sizes + 1 && given.back() == declaration.result &&
         std::all_of(given.begin() + 4, given.end() - 1, [&](Type type) { return type == given[1]; });
}
template <Spaces to, Spaces from, std::size_t sizes>
inline constexpr Overload kBoxCopy{.result = kEvent,
                                   .parameters = {kAnything.pointer(to), kSizeT, kAnything.pointer(from), kSizeT},
                                   .takesMore = true,
                                   .condition = endsInSizes<sizes>};
inline constexpr Overload kFence{.parameters = {kWord}};

constexpr Row inOpenClC(std::string_view name, const Overload& overload, std::string_view function) {
  return {.name = name, .overloads = overload, .writes = Custom{onlyByFallback}, .function = function};
}

inline constexpr auto kRows = std::to_array<Row>({
    {"async_work_group_copy", kCopies, Custom{with<copy, false>, {OpGroupAsyncCopy}}},
    {"async_work_group_strided_copy", kStridedCopies, Custom{with<copy, false>, {OpGroupAsyncCopy}}},
    inOpenClC("async_work_group_copy_2D2D", kBoxCopy<kLocal, kGlobal, 5>, "async_copies/copy_2d_to_local"),
    inOpenClC("async_work_group_copy_2D2D", kBoxCopy<kGlobal, kLocal, 5>, "async_copies/copy_2d_to_global"),
    inOpenClC("async_work_group_copy_3D3D", kBoxCopy<kLocal, kGlobal, 8>, "async_copies/copy_3d_to_local"),
    inOpenClC("async_work_group_copy_3D3D", kBoxCopy<kGlobal, kLocal, 8>, "async_copies/copy_3d_to_global"),
    inOpenClC("async_work_group_copy_fence", kFence, kCopyFence),
    {"wait_group_events", kWait, Custom{with<wait, false>, {OpGroupWaitEvents}}},
    {"prefetch", kPrefetch, Extended{OpenCLLIB::Prefetch, Pointee::Mangled}},
    {"__spirv_GroupAsyncCopy", kSpelledCopies, Custom{with<copy, true>, {OpGroupAsyncCopy}}},
    {"__spirv_GroupWaitEvents", kSpelledWait, Custom{with<wait, true>, {OpGroupWaitEvents}}},
    {"__spirv_ocl_prefetch", kPrefetch, Extended{OpenCLLIB::Prefetch, Pointee::Mangled}},
});

}  // namespace ocl2spv::builtins::async_copies
