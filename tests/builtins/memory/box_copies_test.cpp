// cl_khr_extended_async_copies and cl_khr_async_work_group_copy_fence, with the declarations that ocl2spv gives source.
#include <numeric>
#include <string>
#include <vector>

#include "fixture.h"
#include "harness/paths.h"

namespace ocl2spv::test {
namespace {

Program buildWithCopies(const std::string& source) {
  return buildSource(source, {.flags = "-Dcl_khr_extended_async_copies -Dcl_khr_async_work_group_copy_fence -include " +
                                       sourcePath("src/frontend/extensions.cl")});
}

std::vector<std::uint16_t> ascending() {
  std::vector<std::uint16_t> numbers(400);
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

TEST(BoxCopies, MoveLinesAndPlanes) {
  const std::vector<std::uint16_t> in = ascending();
  std::vector<std::uint16_t> out(in.size());
  buildWithCopies(R"(
      kernel void k(global const ushort* in, global ushort* out, uint none) {
        local ushort flat[16], box[64];
        event_t event = async_work_group_copy_2D2D(flat, 1, in, 2, 2, 3, 2, 10, 4, 0);
        event = async_work_group_copy_3D3D(box, 3, in, 100, 2, 2, 3, 2, 7, 50, 4, 20, event);
        wait_group_events(1, &event);
        event = async_work_group_copy_2D2D(out, 0, flat, 0, 2, 9, none, 9, 9, 0);
        event = async_work_group_copy_2D2D(out, 5, flat, 1, 2, 3, 2, 4, 6, event);
        event = async_work_group_copy_3D3D(out, 200, box, 3, 2, 2, 3, 2, 4, 20, 5, 30, event);
        wait_group_events(1, &event);
      })")
      .run("k", {.global = {3, 2}, .local = {3, 2}}, {buffer(in), buffer(out), scalar(0U)});
  std::vector<std::uint16_t> expected(in.size());
  for (std::size_t i = 0; i < 6; ++i) expected[5 + i / 3 * 6 + i % 3] = in[2 + i / 3 * 10 + i % 3];
  for (std::size_t i = 0; i < 12; ++i)
    expected[200 + i / 6 * 30 + i / 2 % 3 * 5 + i % 2] = in[100 + i / 6 * 50 + i / 2 % 3 * 7 + i % 2];
  EXPECT_EQ(out, expected);
}

TEST(BoxCopies, AFenceOrdersOneAfterAnother) {
  const std::vector<std::uint16_t> in = ascending();
  std::vector<std::uint16_t> out(40);
  buildWithCopies(R"(
      kernel void k(global const ushort* in, global ushort* out) {
        local ushort stage[41];
        event_t event = async_work_group_copy(stage, in, 41, 0);
        async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE);
        event = async_work_group_copy(out, stage + 1, 40, event);
        wait_group_events(1, &event);
      })")
      .run("k", {.global = {32}, .local = {32}}, {buffer(in), buffer(out)});
  EXPECT_EQ(out, std::vector(in.begin() + 1, in.begin() + 41));
}

}  // namespace
}  // namespace ocl2spv::test
