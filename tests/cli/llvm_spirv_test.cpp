#include <gtest/gtest.h>

#include <string>

#include "shell.h"

namespace ocl2spv::test {
namespace {

class LlvmSpirv : public Shell {
 protected:
  LlvmSpirv() {
    succeed("mkdir bin; for v in '' -14 -19 -22; do ln -s \"$(command -v ocl2spv)\" bin/llvm-spirv$v; done");
  }
};

TEST_F(LlvmSpirv, ServesTheClangDriver) {
  write("fill.cl", kFillSource);
  for (const std::string clang : {"clang-14", "clang-19"}) {
    // -B puts our link ahead of a real llvm-spirv beside clang.
    succeed("rm -f out.spv; " + clang + " -B bin -target spirv64 -c fill.cl -o out.spv");
    const ModuleView view = module("out.spv");
    EXPECT_THAT(view.entryPoints(), UnorderedElementsAre("fill", "clear")) << clang;
    EXPECT_THAT(view.exports(), testing::Contains("triple")) << clang;
  }
}

TEST_F(LlvmSpirv, TakesTheCommandsOfItsClientsUnderBothNames) {
  for (const std::string program : {"bin/llvm-spirv ", "ocl2spv "}) {
    for (const std::string arguments : {
             "--spirv-max-version=1.1 --spirv-ext=+all fill.bc -o out.spv",  // HIP
             "--spirv-max-version=1.2 fill.bc -o out.spv --spirv-ext=-all,+SPV_INTEL_function_pointers,"
             "+SPV_INTEL_subgroups,+SPV_EXT_shader_atomic_float_add",                                       // chipStar
             "--spirv-ext=+SPV_KHR_no_integer_wrap_decoration --spirv-max-version=1.2 -o out.spv fill.bc",  // PoCL
             "-o out.spv fill.bc --spirv-debug-info-version=ocl-100 --spirv-ext= --spirv-max-version=1.4",  // Julia
             "-o=out.spv -spirv-max-version=1.3 -spirv-ext=+SPV_EXT_relaxed_printf_string_address_space "
             "fill.bc",  // AdaptiveCpp
             "--spirv-lower-const-expr --spirv-allow-extra-diexpressions --spirv-fp-contract=on fill.bc -o out.spv",
             "--spirv-replace-fmuladd-with-ocl-mad fill.bc -o out.spv",
         }) {
      succeed("rm -f out.spv; " + program + arguments);
      EXPECT_THAT(module("out.spv").entryPoints(), UnorderedElementsAre("fill", "clear")) << program << arguments;
    }
  }
}

TEST_F(LlvmSpirv, BuildsALibraryAsLibclcDoes) {
  write("lib.bc",
        compile("float outer(float); __attribute__((overloadable)) float soft(float x) { return outer(x); }"));
  succeed("bin/llvm-spirv --spirv-max-version=1.1 -o lib.spv lib.bc");
  const ModuleView view = module("lib.spv", {"outer"});
  EXPECT_THAT(view.exports(), ElementsAre("_Z4softf"));
  EXPECT_THAT(view.imports(), ElementsAre("outer"));
  EXPECT_LE(view.version(), 0x10100U);
}

TEST_F(LlvmSpirv, HasThatToolsDefaults) {
  succeed("bin/llvm-spirv-19 fill.bc");
  EXPECT_THAT(module("fill.spv").exports(), testing::Contains("triple"));
  EXPECT_EQ(succeed("bin/llvm-spirv < fill.bc"), read("fill.spv"));
  EXPECT_THAT(
      succeed("bin/llvm-spirv -version"),
      testing::AllOf(HasSubstr("LLVM version " + std::to_string(OCL2SPV_LLVM_MAJOR) + "."), HasSubstr("ocl2spv")));

  write("clock.bc", compile("kernel void k(global ulong* p) { *p = clock_read_device(); }"));
  fail("bin/llvm-spirv clock.bc", 1, {"--spirv-ext=+SPV_KHR_shader_clock"});
  succeed("bin/llvm-spirv clock.bc --spirv-ext=+all");
}

TEST_F(LlvmSpirv, ImportsUnknownIntrinsicsOnRequest) {
  write("vendor.ll", R"(
    target triple = "spir64"
    declare i32 @llvm.genx.lane()
    define spir_kernel void @k(ptr addrspace(1) %p) {
      %lane = call i32 @llvm.genx.lane()
      store i32 %lane, ptr addrspace(1) %p
      ret void
    })");
  fail("bin/llvm-spirv vendor.ll", 1, {"llvm.genx.lane"});
  fail("bin/llvm-spirv vendor.ll --spirv-allow-unknown-intrinsics=llvm.nvvm.", 1, {"llvm.genx.lane"});
  for (const std::string prefixes : {"", "=llvm.nvvm.,llvm.genx."}) {
    succeed("rm -f vendor.spv; bin/llvm-spirv --validate --spirv-allow-unknown-intrinsics" + prefixes + " vendor.ll");
    EXPECT_THAT(module("vendor.spv", {"llvm.genx.lane"}).imports(), ElementsAre("llvm.genx.lane"));
  }
}

TEST_F(LlvmSpirv, WritesTheDebugFormatThatIsAskedFor) {
  write("debug.bc", compile(kFillSource, {.flags = "-g"}));
  const ProcessResult result = run("bin/llvm-spirv debug.bc --spirv-debug-info-version=nonsemantic-shader-200 -o -");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
  EXPECT_THAT(result.out,
              testing::AllOf(HasSubstr("NonSemantic.Shader.DebugInfo.200"), Not(HasSubstr("OpenCL.DebugInfo.100"))));
}

TEST_F(LlvmSpirv, TheLegacyDebugFormatGetsLinesAndAWarning) {
  write("debug.bc", compile(kFillSource, {.flags = "-g"}));
  const ProcessResult result = run("bin/llvm-spirv debug.bc --spirv-debug-info-version=legacy --spirv-tools-dis -o -");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("warning: --spirv-debug-info-version=legacy"));
  EXPECT_THAT(result.out, testing::AllOf(HasSubstr("OpLine"), Not(HasSubstr("OpenCL.DebugInfo.100"))));
  EXPECT_EQ(run("bin/llvm-spirv fill.bc --spirv-debug-info-version=legacy -o -").err, "");
}

TEST_F(LlvmSpirv, RefusesWhatItCannotHonourByName) {
  for (const std::string option : {"-r", "-s", "-to-text", "--spirv-text", "--spirv-fp-contract=off",
                                   "--spirv-replace-fmuladd-with-ocl-mad=false"}) {
    fail("bin/llvm-spirv fill.bc " + option, 2, {"'" + option + "' is not supported: "});
  }
  EXPECT_THAT(files(), ElementsAre("bin", "fill.bc"));
}

}  // namespace
}  // namespace ocl2spv::test
