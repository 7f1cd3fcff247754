#include <cstdint>
#include <vector>

#include "fixture.h"

namespace ocl2spv::test {
namespace {

constexpr const char* kMacros = R"(
ulong OVERLOAD __spirv_ReadClockKHR_Rulong(int);
uint2 OVERLOAD __spirv_ReadClockKHR_Ruint2(int);
enum { scope_device = 1, scope_work_group, scope_sub_group };
#define WHOLE(scope) __spirv_ReadClockKHR_Rulong(scope_##scope)
#define HALVES(scope) __spirv_ReadClockKHR_Ruint2(scope_##scope)
)";

constexpr const char* kKernel = R"(
#ifndef WHOLE
#define WHOLE(scope) clock_read_##scope()
#define HALVES(scope) clock_read_hilo_##scope()
#endif
#define PAUSE for (volatile int i = 0; i < 1000; ++i) {}
#define READ(scope) *out++ = WHOLE(scope); PAUSE; *out++ = as_ulong(HALVES(scope)); PAUSE; *out++ = WHOLE(scope);
kernel void k(global volatile ulong* out) {
  out += 9 * get_global_id(0);
  READ(device) READ(work_group) READ(sub_group)
})";

TEST_P(Spelled, ClocksAdvanceAndTheirHalvesAreLowThenHigh) {
  if (!deviceHas("cl_khr_kernel_clock")) GTEST_SKIP() << "no kernel clock";
  std::vector<std::uint64_t> out(18);
  build(kMacros, kKernel, {.flags = "-cl-std=CL3.0", .fullHeader = true})
      .run("k", {.global = {2}, .local = {1}}, {buffer(out)});
  for (auto first = out.begin(); first != out.end(); first += 3) {
    EXPECT_LT(first[0], first[1]);
    EXPECT_LT(first[1], first[2]);
  }
}

}  // namespace
}  // namespace ocl2spv::test
