#include <array>
#include <vector>

#include "fixture.h"

namespace ocl2spv::test {
namespace {

constexpr const char* kMacros = R"(
#define DECLARE(space, Space) \
  space void* OVERLOAD __spirv_GenericCastToPtrExplicit_To##Space(void*, int); \
  space void* OVERLOAD __spirv_GenericCastToPtr_To##Space(void*, int);
DECLARE(global, Global) DECLARE(local, Local) DECLARE(private, Private)
global void* OVERLOAD __spirv_GenericCastToPtrExplicit(void*, int);
uint OVERLOAD __spirv_GenericPtrMemSemantics(void*);
#define CAST(space, Space, storage, p) \
  (__spirv_GenericCastToPtrExplicit_To##Space(p, storage) ? (space int*)__spirv_GenericCastToPtr_To##Space(p, storage) : 0)
#define to_global(p) (__spirv_GenericCastToPtrExplicit(p, 5) ? CAST(global, Global, 5, p) : 0)
#define to_local(p) CAST(local, Local, 4, p)
#define to_private(p) CAST(private, Private, 7, p)
#define get_fence(p) (__spirv_GenericPtrMemSemantics(p) / 0x100)
)";

// Both runtimes keep all spaces in one memory, and call every cast a success, so only those that must succeed are here.
constexpr const char* kKernel = R"(
kernel void k(global int4* out, global int* inGlobal) {
  local int inLocal[3];
  int inPrivate = 30;
  inLocal[get_local_id(0)] = 20 + get_local_id(0);
  int* volatile pointers[] = {(int*)inGlobal, (int*)&inLocal[get_local_id(0)], (int*)&inPrivate};
  out[get_global_id(0)] = (int4)(*to_global(pointers[0]), *to_local(pointers[1]), *to_private(pointers[2]),
                                 get_fence(pointers[0]) & ~CLK_LOCAL_MEM_FENCE);
})";

TEST_P(Spelled, GenericPointersReturnToTheirSpace) {
  SKIP_WITHOUT(kGenericPointers);
  std::vector<std::array<int, 4>> out(6);
  build(kMacros, kKernel).run("k", {.global = {6}, .local = {3}}, {buffer(out), buffer(std::vector{10})});
  const int globalFence = 2;
  for (int item = 0; item < 6; ++item) EXPECT_EQ(out[item], (std::array{10, 20 + item % 3, 30, globalFence}));
}

}  // namespace
}  // namespace ocl2spv::test
