// Clang's own driver for HIP, and OpenMP's target regions.
#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "harness/compile.h"
#include "harness/module_view.h"
#include "harness/translate.h"
#include "read_back.h"

namespace ocl2spv::test {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::HasSubstr;

/// Clang finds ocl2spv as its llvm-spirv, and passes the options that it would pass to that.
Words throughHipDriver(std::string_view source, const std::string& target, const std::string& level) {
  const TempFolder folder;
  for (const char* name : {"llvm-spirv", "llvm-spirv-22", "llvm-spirv-23"})
    std::filesystem::create_symlink(buildPath("bin/ocl2spv"), folder.path(name));
  const ProcessResult result =
      runProcess({clangProgram(), "-x", "hip", target, level, "-g", "-nogpulib", "-nogpuinc", "--cuda-device-only",
                  "--no-gpu-bundle-output", "-no-use-spirv-backend", "-Qunused-arguments", "-B", folder.path(), "-c",
                  folder.write("a.hip", source), "-o", folder.path("a.spv")});
  EXPECT_EQ(result.err, "");
  return asWords(readFile(folder.path("a.spv")));
}

void requireValidLibrary(const Words& words) { requireValid(words, {}, {.imports = ModuleView(words).imports()}); }

class Offload : public testing::TestWithParam<const char*> {};

TEST_P(Offload, HipForSpirv64HasVirtualCallsCountersAndAssertions) {
  const Words words = throughHipDriver(R"(
      extern "C" __attribute__((device)) void __assert_fail(const char*, const char*, unsigned, const char*);
      struct Base { __attribute__((device)) virtual long get() { return 1; } };
      struct Timer : Base { __attribute__((device)) long get() override { return __builtin_readcyclecounter(); } };
      __attribute__((global)) void k(long* out) {
        Base base;
        Timer timer;
        if (*out < 0) __assert_fail("*out >= 0", "a.hip", 8, "k");
        *out = (*out ? &base : &timer)->get();
      })",
                                       "--offload=spirv64", GetParam());
  requireValid(words);
  EXPECT_EQ(ModuleView(words).count(spv::Op::OpFunctionPointerCallINTEL), 1);
}

TEST_P(Offload, HipForAmdFindsItsWayBack) {
  const Words words = throughHipDriver(R"(
      typedef int int4 __attribute__((ext_vector_type(4)));
      __attribute__((device)) int addInBuffer(int, int4, int, int, int) __asm("llvm.amdgcn.raw.buffer.atomic.add.i32");
      struct Sizes { int each[4]; };
      extern "C" __attribute__((global, amdgpu_flat_work_group_size(1, 128))) void k(Sizes sizes, int4 buffer, int* out) {
        __builtin_amdgcn_wave_barrier();
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
        *out = addInBuffer(sizes.each[*out], buffer, 0, 0, 0) + __builtin_amdgcn_workitem_id_x();
      })",
                                       "--offload-arch=amdgcnspirv", GetParam());
  requireValidLibrary(words);
  const ModuleView module(words);
  EXPECT_EQ(module.constant(module.only(spv::Op::OpMemoryBarrier)[0]), static_cast<std::uint64_t>(spv::Scope::Device));

  SKIP_WITHOUT_READER();
  const std::string text = readBack(words);
  EXPECT_THAT(text, ContainsRegex("define spir_kernel void @k.ptr [a-z ]*byval.%struct.Sizes.*!max_work_group_size"));
  EXPECT_THAT(text, HasSubstr("!{i32 128, i32 1, i32 1}"));
  EXPECT_THAT(text, ContainsRegex("attributes #0 = . convergent.*\"target-features\"=\".16-bit-insts"));
  EXPECT_THAT(text, ContainsRegex("call [a-z_ ]*void @llvm.amdgcn.wave.barrier"));
  EXPECT_THAT(text, ContainsRegex("call [a-z_ ]*i32 @llvm.amdgcn.raw.buffer.atomic.add.i32"));
  EXPECT_THAT(text, HasSubstr("@llvm.cmdline"));
}

TEST_P(Offload, HipForAmdImportsImageOperationsOnHalves) {
  const Words words = throughHipDriver(R"(
      typedef int int8 __attribute__((ext_vector_type(8)));
      typedef _Float16 half4 __attribute__((ext_vector_type(4)));
      __attribute__((device)) half4 load(int, int, int, int8, int, int) __asm("llvm.amdgcn.image.load.2d.v4f16.i32.v8i32");
      __attribute__((global)) void k(int8 image, half4* out) { *out = load(15, 1, 2, image, 0, 0); })",
                                       "--offload-arch=amdgcnspirv", GetParam());
  requireValidLibrary(words);
  EXPECT_THAT(ModuleView(words).imports(), Contains("llvm.amdgcn.image.load.2d.v4f16.i32.v8i32"));
}

TEST_P(Offload, OpenMpHandsItsRegionsAndReductionsToItsLibrary) {
  const Result result = tryTranslate(compileOpenMp(R"(
      int sum(int* values, int count) {
        int total = 0;
        #pragma omp target teams distribute parallel for reduction(+ : total) map(to : values[0 : count])
        for (int i = 0; i < count; ++i) total += values[i];
        return total;
      })",
                                                   GetParam()),
                                     {.library = true});
  ASSERT_EQ(buildLog(result.diagnostics), "");
  requireValidLibrary(result.words);
  const ModuleView module(result.words);
  EXPECT_THAT(module.imports(),
              Contains(kOwnClang >= 23 ? "__kmpc_gpu_xteam_reduce_nowait" : "__kmpc_nvptx_teams_reduce_nowait_v2"));
  EXPECT_GE(module.count(spv::Op::OpConstantFunctionPointerINTEL), 3);
}

INSTANTIATE_TEST_SUITE_P(Clang, Offload, testing::Values("-O0", "-O2"));

}  // namespace
}  // namespace ocl2spv::test
