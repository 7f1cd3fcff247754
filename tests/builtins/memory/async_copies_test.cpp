#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "fixture.h"

namespace ocl2spv::test {
namespace {

constexpr const char* kMacros = R"(
#define async_work_group_strided_copy(to, from, count, stride, event) __spirv_GroupAsyncCopy(2, to, from, count, stride, event)
#define async_work_group_copy(to, from, count, event) __spirv_GroupAsyncCopy(2, to, from, count, 1, event)
#define wait_group_events(count, events) __spirv_GroupWaitEvents(2, count, events)
#define prefetch __spirv_ocl_prefetch
void OVERLOAD __spirv_GroupWaitEvents(int, int, event_t*);
)";

constexpr const char* kDeclarations = R"(
event_t OVERLOAD __spirv_GroupAsyncCopy(int, local $T*, const global $T*, size_t, size_t, event_t);
event_t OVERLOAD __spirv_GroupAsyncCopy(int, global $T*, const local $T*, size_t, size_t, event_t);
void OVERLOAD __spirv_ocl_prefetch(const global $T*, size_t);
)";

// Each group and type has a region of its own in both buffers.
constexpr std::size_t kRegion = 2048;
constexpr std::size_t kGroups = 2;
constexpr const char* kCopies = R"({
  const global $T* from = (const global $T*)(in + region);
  global $T* to = (global $T*)(out + region);
  local $T* staged = (local $T*)stage;
  prefetch(from, 12);
  event_t events[2];
  events[0] = async_work_group_copy(staged, from, 3, 0);
  events[1] = async_work_group_strided_copy(staged + 3, from + 4, 3, 3, 0);
  wait_group_events(2, events);
  event_t shared = async_work_group_copy(to, staged + 2, 4, 0);
  shared = async_work_group_strided_copy(to + 5, staged, 4, 2, shared);
  wait_group_events(1, &shared);
  barrier(CLK_LOCAL_MEM_FENCE);
  region += 2048 * get_num_groups(0);
})";

/// Where kCopies puts which element of the input.
constexpr std::pair<std::size_t, std::size_t> kMoves[]{{0, 2}, {1, 4}, {2, 7}, {3, 10},
                                                       {5, 0}, {7, 1}, {9, 2}, {11, 4}};

TEST_P(Spelled, AsyncCopiesCountElements) {
  std::vector<std::pair<std::string, std::size_t>> types{{"char", 1},  {"uchar3", 4},  {"short2", 4},    {"int3", 16},
                                                         {"ulong", 8}, {"float8", 32}, {"double16", 128}};
  if (deviceHas("cl_khr_fp16")) types.emplace_back("half4", 8);
  std::string macros = kMacros;
  std::string source = R"(
    kernel void k(global uchar* out, const global uchar* in) {
      local double16 stage[6];
      size_t region = 2048 * get_group_id(0);)";
  std::vector<std::uint8_t> in(types.size() * kGroups * kRegion);
  for (std::size_t index = 0; index < in.size(); ++index) in[index] = 1 + index % 251;
  std::vector<std::uint8_t> expected(in.size());
  std::size_t region = 0;
  for (const auto& [type, size] : types) {
    macros += fill(kDeclarations, {{"$T", type}});
    source += fill(kCopies, {{"$T", type}});
    for (std::size_t group = 0; group < kGroups; ++group, region += kRegion) {
      for (const auto& [to, from] : kMoves) std::copy_n(&in[region + from * size], size, &expected[region + to * size]);
    }
  }
  std::vector<std::uint8_t> out(in.size());
  build(macros, source + "}").run("k", {.global = {4 * kGroups}, .local = {4}}, {buffer(out), buffer(in)});
  const std::size_t difference = std::ranges::mismatch(out, expected).in1 - out.begin();
  EXPECT_EQ(difference, out.size()) << "in " << types[difference / kRegion / kGroups].first;
}

}  // namespace
}  // namespace ocl2spv::test
