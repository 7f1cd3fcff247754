// What the command does to keep its user's files, terminal and time.
#include <string>

#include "../library/costly_inputs.h"
#include "shell.h"

namespace ocl2spv::test {
namespace {

using Safety = Shell;

TEST_F(Safety, TheBudgetIsAnOption) {
  write("wide.ll", wideSums(1));
  fail("ocl2spv wide.ll --budget=100", 1, {"wide.ll: error: in kernel k", "--budget"});
}

TEST_F(Safety, ValidationObeysTheTimeLimit) {
  write("shared.ll", sharedChain(3000));
  fail("ocl2spv shared.ll --validate --time-limit=2.5", 1, {"validation passed the time limit of 2.5 s"});
  EXPECT_THAT(files(), ElementsAre("fill.bc", "shared.ll"));
}

TEST_F(Safety, ControlCharactersInNamesAreSpelledOut) {
  write("names.ll", R"(target triple = "spir64"
    define spir_kernel void @"k\1B[2J\0D\C2\9B"(ptr addrspace(1) %"p\07\1B") !kernel_arg_name !{!"p\07\1B"} { ret void })");
  write("missing.ll", kernelAfter("declare spir_func void @\"f\\1B[2J\"()\n", "call spir_func void @\"f\\1B[2J\"()\n"));
  for (const char* command : {"ocl2spv names.ll --reflect", "ocl2spv names.ll --reflect=json",
                              "ocl2spv names.ll -S -o -", "ocl2spv names.ll --kernel=other", "ocl2spv missing.ll"}) {
    const ProcessResult result = run(command);
    const std::string shown = result.out + result.err;
    EXPECT_THAT(shown, HasSubstr("[2J")) << command;
    EXPECT_EQ(shown.find_first_of("\x1b\r\a\x9b"), std::string::npos) << command;
  }
}

TEST_F(Safety, NoInputIsOverwritten) {
  write("device.json", R"({"version": 1, "environment": "opencl2.0"})");
  write("flags", "--validate");
  write("first.h", "");
  write("k.cl", "kernel void k() {}");
  succeed("ln device.json link");
  const std::string before = succeed("cksum *");
  for (const char* command :
       {"ocl2spv fill.bc --device-profile device.json -o link", "ocl2spv fill.bc @flags -o flags",
        "ocl2spv k.cl -include first.h -o first.h", "ocl2spv k.cl -MD -MF k.cl", "ocl2spv fill.bc k.cl -o k.cl"}) {
    fail(command, 1, {"would overwrite this input"});
  }
  EXPECT_EQ(succeed("cksum *"), before);
}

TEST_F(Safety, NoHeaderIsOverwritten) {
  write("k.cl", "#include \"outer.h\"\nkernel void k() {}");
  write("outer.h", "#include <in ner.h>\n");
  write("in ner.h", "#pragma clang system_header\n#include \"system.h\"\n");
  write("system.h", "// kept\n");
  const std::string before = succeed("cksum *");
  for (const std::string output : {"-o outer.h", "-o 'in ner.h'", "-o system.h", "-MMD -MF ./outer.h"})
    fail("ocl2spv k.cl -I . " + output, 1, {".h: error: the output would overwrite this input"});
  fail("ocl2spv -x cl - -I . -o outer.h < k.cl", 1, {"outer.h: error: the output would overwrite this input"});
  EXPECT_EQ(succeed("cksum *"), before);
}

TEST_F(Safety, AnExtensionInCapitalsIsSourceToo) {
  write("OLD.CL", "kernel void k() {}");
  succeed("ocl2spv OLD.CL --validate");
  EXPECT_THAT(files(), ElementsAre("OLD.CL", "OLD.spv", "fill.bc"));
}

}  // namespace
}  // namespace ocl2spv::test
