#include <gtest/gtest.h>

#include <cstdint>
#include <string>

#include "harness/paths.h"
#include "shell.h"

namespace ocl2spv::test {
namespace {

class Source : public Shell {
 protected:
  Source() { write("fill.cl", kFillSource); }

  /// Requires that a preprocessor condition holds when a source is compiled with these options.
  void expectHolds(const std::string& condition, const std::string& options) const {
    write("probe.cl", "#if !(" + condition + ")\n#error false\n#endif\nkernel void k() {}\n");
    succeed("ocl2spv probe.cl " + options);
  }
};

std::uint32_t addressingModel(const ModuleView& view) { return view.only(spv::Op::OpMemoryModel)[0]; }

TEST_F(Source, OneCommandGivesAValidatedModule) {
  succeed("ocl2spv fill.cl --validate");
  EXPECT_THAT(module("fill.spv").entryPoints(), UnorderedElementsAre("fill", "clear"));
  EXPECT_THAT(files(), ElementsAre("fill.bc", "fill.cl", "fill.spv"));
}

TEST_F(Source, ComesFromStreamsToo) {
  // Only Clang's header declares this builtin, so the stream's text is compiled a second time.
  write("vendor.cl", "kernel void k(global int* p) { *p = intel_sub_group_shuffle(*p, 1u); }");
  succeed("cat vendor.cl | ocl2spv -x cl - -o a.spv; ocl2spv -x cl <(cat vendor.cl) -o b.spv");
  EXPECT_EQ(module("a.spv").count(spv::Op::OpSubgroupShuffleINTEL), 1U);
  EXPECT_EQ(read("a.spv"), read("b.spv"));
}

TEST_F(Source, ItsLanguageMayBeNamedWithOneDashOrTwo) {
  write("kernel.txt", "kernel void k() {}");
  succeed("for flag in -x --x -language --language; do ocl2spv $flag cl kernel.txt || exit; done");
}

TEST_F(Source, KnowsOpenClC31) {
  expectHolds("__OPENCL_C_VERSION__ == 310 && CL_VERSION_3_1 == 310 && __OPENCL_VERSION__ == 310",
              "-cl-std=CL3.1 -Werror");
  expectHolds("__OPENCL_C_VERSION__ == 300 && __OPENCL_C_VERSION__ < CL_VERSION_3_1", "-cl-std=CL3.1 -cl-std=CL3.0");
}

TEST_F(Source, AnEnvironmentGetsFullDebugInformationOnRequest) {
  const std::string command = "ocl2spv fill.cl -g --target-env=opencl3.0 -S -o - ";
  EXPECT_THAT(succeed(command), Not(HasSubstr("OpenCL.DebugInfo.100")));
  EXPECT_THAT(succeed(command + "--debug-info=full"), HasSubstr("OpenCL.DebugInfo.100"));
}

TEST_F(Source, OptionsReachClang) {
  write("headers/value.h", "#define VALUE 7");
  expectHolds("A == 1 && B == 2 && !defined(C) && VALUE == 7", "-DA -D B=2 -DC -UC -I headers -include value.h");
  expectHolds("__OPENCL_C_VERSION__ == 120 && __OPENCL_VERSION__ == 300 && __OPTIMIZE__", "");
  expectHolds("__OPENCL_C_VERSION__ == 200 && __OPENCL_VERSION__ == 210", "-cl-std=CL2.0 --target-env=opencl2.1");
  expectHolds("__OPENCL_VERSION__ == 110 && !defined(__OPTIMIZE__)", "-D__OPENCL_VERSION__=110 -O0");
  expectHolds("__FAST_RELAXED_MATH__", "-cl-fast-relaxed-math -cl-no-subgroup-ifp -cl-denorms-are-zero -Wall -Werror");
  expectHolds("defined(cl_acme_warp) && !defined(cl_khr_fp16)", "-cl-ext=-cl_khr_fp16,+cl_acme_warp");

  succeed("ocl2spv fill.cl -m32 -o 32.spv; ocl2spv fill.cl -g -target spirv64 -o 64.spv");
  EXPECT_EQ(addressingModel(module("32.spv")), 1U);
  EXPECT_EQ(addressingModel(module("64.spv")), 2U);
  EXPECT_GT(module("64.spv").count(spv::Op::OpLine), 0U);
}

TEST_F(Source, SeesWhatTheDeviceHasWithoutListingIt) {
  write("2.1.json", R"({"version": 1, "openClVersion": "2.1", "features": ["__opencl_c_images"]})");
  write("core.cl", R"(kernel void k(global atomic_int* p, read_write image2d_t in, write_only image3d_t out) {
                        atomic_fetch_add(p, work_group_reduce_add(1) + sub_group_reduce_add(2));
                        write_imagef(out, (int4)0, read_imagef(in, (int2)0));
                      })");
  succeed("ocl2spv core.cl -cl-std=CL2.0 --device-profile 2.1.json --validate");

  write("2.0.json", R"({"version": 1, "openClVersion": "2.0"})");
  expectHolds("__opencl_c_pipes && !cl_khr_subgroups && !cl_khr_3d_image_writes && !__opencl_c_read_write_images",
              "-cl-std=CL2.0 --device-profile 2.0.json");

  write("3.1.json", R"({"version": 1, "openClVersion": "3.1", "features": ["__opencl_c_kernel_clock_scope_device"],
                        "extensions": ["cl_khr_kernel_clock", "cl_ext_float_atomics"]})");
  expectHolds(
      "cl_khr_extended_bit_ops && __opencl_c_integer_dot_product_input_4x8bit_packed && !__opencl_c_pipes && "
      "__opencl_c_ext_fp32_local_atomic_add && !__opencl_c_ext_fp64_local_atomic_add && "
      "__opencl_c_kernel_clock_scope_device && !__opencl_c_kernel_clock_scope_work_group",
      "-cl-std=CL3.0 --device-profile 3.1.json");
  write("lanes.cl", "kernel void k(global int* p) { *p = sub_group_shuffle(*p, get_sub_group_size() - 1); }");
  succeed("ocl2spv lanes.cl -cl-std=CL3.0 --device-profile 3.1.json --validate");
}

TEST_F(Source, ClangsDiagnosticsAppearOnce) {
  write("bad.cl", "kernel void k(global int* p) {\n  *p = nothing;\n}\n");
  const ProcessResult result = run("echo -n old > bad.spv; ocl2spv bad.cl -MD");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, testing::StartsWith("bad.cl:2:8: error: use of undeclared identifier 'nothing'"));
  EXPECT_EQ(result.err.find("undeclared"), result.err.rfind("undeclared"));
  EXPECT_EQ(read("bad.spv"), "old");
  EXPECT_THAT(files(), ElementsAre("bad.cl", "bad.spv", "fill.bc", "fill.cl"));

  fail("ocl2spv fill.cl -cl-unheard-of", 1, {"unknown argument: '-cl-unheard-of'"});
  fail("ocl2spv absent.cl", 1, {"absent.cl: error: cannot open the file"});
  fail("echo '#warning mind' >> fill.cl; ocl2spv fill.cl", 0, {"warning: mind"});
}

TEST_F(Source, WritesDependencyFiles) {
  succeed("touch 'a b.h' c.h; echo '#include \"a b.h\"' >> fill.cl; echo '#include \"c.h\"' > two.cl");
  succeed("ocl2spv fill.cl -MMD; ocl2spv fill.cl two.cl -o all.spv -MMD -MF deps -MT goal");
  EXPECT_EQ(read("fill.d"), "fill.spv: fill.cl a\\ b.h\n");
  EXPECT_EQ(read("deps"), "goal: fill.cl a\\ b.h\ngoal: two.cl c.h\n");
  EXPECT_EQ(succeed("ocl2spv fill.bc -o 'a $.spv' -MD -MF /dev/stdout"), "a\\ $$.spv: fill.bc\n");
  EXPECT_EQ(succeed("ocl2spv two.cl -MD -MF /dev/stdout"), "two.spv: two.cl c.h\n") << "built-in headers are no files";
  fail("ocl2spv -j 2 fill.cl two.cl -MD -MF deps", 2, {"-MF names one file"});
  fail("ocl2spv two.cl -MF ./two.cl", 1, {"two.cl: error: the output would overwrite this input", "-MF"});
  EXPECT_EQ(read("two.cl"), "#include \"c.h\"\n");
}

TEST_F(Source, OnlySourceNeedsClang) {
  succeed("mkdir alone; cp \"$(command -v ocl2spv)\" alone; alone/ocl2spv fill.bc");
  fail("alone/ocl2spv fill.cl", 1, {"needs the program", "ocl2spv-clang"});
  EXPECT_THAT(succeed("readelf -d alone/ocl2spv"),
              Not(testing::ContainsRegex(hasSharedLlvm() ? "libclang-cpp" : "libclang-cpp|libLLVM")));
}

TEST_F(Source, ClangEndsWithTheCommand) {
  // Clang waits for the end of the pipe, which can be written to for as long as it lives.
  EXPECT_EQ(run(R"(mkfifo pipe.cl; ocl2spv pipe.cl & exec 3> pipe.cl; kill -KILL $!; trap '' PIPE
                   for attempt in {1..200}; do echo >&3 || exit 0; sleep 0.1; done; exit 1)")
                .status,
            0);
}

TEST_F(Shell, CompilesCxxFromAClFileBesideStrayHeaders) {
  write("opencl-c-base.h", "#error stray");
  write("opencl-c.h", "#error stray");
  write("k.cl", "template <class T> T twice(T x) { return x + x; } kernel void k(global int* p) { *p = twice(*p); }");
  succeed("ocl2spv -cl-std=CLC++ -I. k.cl");
  EXPECT_THAT(module("k.spv").entryPoints(), ElementsAre("k"));
}

TEST_F(Shell, LosesNoOutputInSilence) {
  write("fill.cl", "kernel void k() {}");
  fail("ocl2spv -j1 fill.bc ./fill.cl", 2, {"fill.spv"});
}

class Cts : public Shell {
 protected:
  void describeDevice(const std::string& version, int bits, const std::string& extensions, bool hasImages) const {
    write("device.txt",
          "# OpenCL device info affecting SPIR-V offline compilation:\nCL_DEVICE_ADDRESS_BITS=" + std::to_string(bits) +
              "\nCL_DEVICE_EXTENSIONS=\"" + extensions +
              "\"\nCL_DEVICE_IL_VERSION=\"SPIR-V_1.0 SPIR-V_1.1\"\nCL_DEVICE_VERSION=\"OpenCL " + version +
              " Acme\"\nCL_DEVICE_IMAGE_SUPPORT=" + (hasImages ? "1" : "0") + "\nCL_DEVICE_NAME=\"Acme = one\"\n");
  }

  const std::string command = "ocl2spv-cts --mode=spir-v --source=k.cl --output=k.spv64 --cl-device-info=device.txt";
};

TEST_F(Cts, CompilesForTheDescribedDevice) {
  describeDevice("1.2", 32, "cl_khr_il_program cl_khr_fp16 ", false);
  write("k.cl", R"(
    #if __OPENCL_VERSION__ != 120 || defined(cl_khr_fp64) || defined(__IMAGE_SUPPORT__) || !cl_khr_il_program || N != 4
    #error wrong macros
    #endif
    kernel void k(global int* p) { atomic_inc(p); })");
  succeed(command + " --validate -- -D N=4 -cl-fp16-enable -cl-opt-disable");
  EXPECT_EQ(addressingModel(module("k.spv64")), 1U);
}

TEST_F(Cts, TakesAllOptionsInOneArgument) {
  describeDevice("3.0", 64, "", true);
  write("k.cl", "#if N != 4 || __OPENCL_C_VERSION__ != 300\n#error wrong macros\n#endif\nkernel void k() {}");
  succeed(command + " -- '-D N=4 -cl-std=CL3.0 -cl-zero-init-local-mem-vars'");
  EXPECT_THAT(module("k.spv64").entryPoints(), ElementsAre("k"));
}

TEST_F(Cts, OffersTheOptionalFeaturesOfOpenCl3) {
  write("k.cl", R"(kernel void k(global atomic_int* p, read_only pipe int in) {
                     int value;
                     if (read_pipe(in, &value) == 0) atomic_fetch_add(p, work_group_reduce_add(value));
                   })");
  describeDevice("3.0", 64, "cl_khr_fp64 cl_khr_3d_image_writes cl_ext_float_atomics cl_khr_kernel_clock", true);
  succeed("ocl2spv-cts --mode spir-v --source k.cl --output k.spv --cl-device-info device.txt -- -cl-std=CL3.0");
  EXPECT_TRUE(module("k.spv").has(spv::Capability::Pipes));
}

TEST_F(Cts, CompilesOpenClC31WithWhatItMadeCore) {
  describeDevice("3.1", 64, "", true);
  write("k.cl", R"(
    #if __OPENCL_C_VERSION__ != CL_VERSION_3_1 || __OPENCL_VERSION__ != 310
    #error wrong macros
    #endif
    kernel void k(global uint* p, uchar4 v) { *p = bit_reverse(*p) + dot(v, v); })");
  succeed(command + " --validate -- -cl-std=CL3.1");
  EXPECT_TRUE(module("k.spv64").has(spv::Capability::DotProduct));
}

TEST_F(Cts, KeepsToTheDevicesSpirvVersions) {
  describeDevice("3.0", 64, "cl_khr_subgroups cl_khr_subgroup_ballot", true);
  write("k.cl", "kernel void k(global uint4* p) { *p = sub_group_ballot(p->x); }");
  succeed(command + " -- -cl-std=CL3.0");
  EXPECT_LT(module("k.spv64").version(), 0x10300U);
}

TEST_F(Cts, ExplainsWrongCalls) {
  fail("ocl2spv-cts --mode=binary --source=k.cl --output=k --cl-device-info=d", 2,
       {"'--mode=binary' is not supported"});
  fail("ocl2spv-cts --mode=spir-v --output=k --cl-device-info=d", 2, {"'--source' is missing"});
  fail(command + " -- -o elsewhere", 2, {"unknown build option '-o'"});
  fail(command, 1, {"device.txt: error: cannot open"});
  describeDevice("9.9", 64, "", true);
  fail(command, 1, {"device.txt: error: CL_DEVICE_VERSION"});
  EXPECT_THAT(succeed("ocl2spv-cts --help"), HasSubstr("--compilation-program"));
}

}  // namespace
}  // namespace ocl2spv::test
