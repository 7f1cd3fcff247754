// The command under the name clspv, with the flags that clvk passes.
#include "../cli/shell.h"

namespace ocl2spv::test {
namespace {

class Clspv : public Shell {
 protected:
  const std::string clspv =
      "clspv -cl-single-precision-constant -cl-kernel-arg-info -rounding-mode-rte=16,32 -fp64=0 "
      "-rewrite-packed-structs "
      "-std430-ubo-layout -decorate-nonuniform -hack-convert-to-float -arch=spir64 -physical-storage-buffers "
      "--use-native-builtins=ceil,sqrt, -spv-version=1.6 -max-pushconstant-size=256 -max-ubo-size=65536 -global-offset "
      "-long-vector -module-constants-in-storage-buffer -enable-printf -printf-buffer-size=1048576 ";

  [[nodiscard]] std::vector<std::string> kernelsOf(const std::string& name) const {
    return ModuleView(asWords(read(name))).entryPoints();
  }
};

TEST_F(Clspv, TheFlagsSayWhatTheSourceSees) {
  write("own.cl", R"(
      #ifdef cl_khr_fp64
      kernel void wide(global double* p) { *p += 1; }
      #else
      kernel void narrow(global float* p) { *p += 1; }
      #endif)");
  succeed(clspv + "own.cl -o own.spv --validate");
  EXPECT_THAT(kernelsOf("own.spv"), ElementsAre("narrow"));
  EXPECT_THAT(read("own.spv"), HasSubstr("NonSemantic.ClspvReflection"));

  write("device.json", R"({"format": "ocl2spv-device-profile", "version": 1, "openClVersion": "3.0", "addressBits": 64,
                           "vulkanVersion": "1.2", "extensions": ["cl_khr_fp64"]})");
  succeed(clspv + "own.cl -o own.spv --device-profile=device.json");
  EXPECT_THAT(kernelsOf("own.spv"), ElementsAre("wide"));
}

TEST_F(Clspv, CompilesAndLinksInSteps) {
  write("a.cl", "int twice(int n); kernel void k(global int* p) { *p = twice(*p); }");
  write("b.cl", "int twice(int n) { return 2 * n; }");
  succeed(clspv + "a.cl --output-format=bc -o a.bc && " + clspv + "b.cl --output-format=bc -o b.bc");
  succeed(clspv + "a.bc b.bc -o linked.spv --validate");
  EXPECT_THAT(kernelsOf("linked.spv"), ElementsAre("k"));
  fail(clspv + "a.bc b.bc -o linked.spv -pod-ubo", 2, {"pod-ubo"});
}

TEST_F(Clspv, AFlagThatCannotBeMetIsAnError) {
  write("a.cl", "kernel void k(void) {}");
  fail("clspv a.cl -o a.spv", 2, {"CLVK_PHYSICAL_ADDRESSING=1"});
  fail(clspv + "a.cl -o a.spv -arch=spir", 2, {"spir64"});
  fail(clspv + "a.cl -o a.spv -int8=0", 2, {"8 bits"});
  fail(clspv + "a.cl -o a.spv -cluster-pod-kernel-args=0", 2, {"cluster-pod-kernel-args"});
}

TEST_F(Clspv, ConstantsThatClvkWouldMisreadAreRefused) {
  write("a.cl", "constant int many[40000] = {1}; kernel void k(global int* p) { *p = many[*p]; }");
  fail(clspv + "a.cl -o a.spv", 1, {"131064 bytes"});
}

}  // namespace
}  // namespace ocl2spv::test
