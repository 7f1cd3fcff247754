#include <gtest/gtest.h>
#include <ocl2spv/builtins.hpp>
#include <ocl2spv/ocl2spv.hpp>

#include <algorithm>
#include <regex>
#include <string>

#include "harness/paths.h"
#include "harness/translate.h"
#include "shell.h"

namespace ocl2spv::test {
namespace {

using CommandLine = Shell;

TEST_F(CommandLine, WritesWhatTheLibraryReturns) {
  EXPECT_EQ(succeed("ocl2spv fill.bc -o out.spv --validate"), "");
  EXPECT_EQ(asWords(read("out.spv")), translateIr(read("fill.bc")));
}

TEST_F(CommandLine, EverySpellingGivesTheSameModule) {
  succeed("ocl2spv fill.bc; cp fill.bc ./-dash.bc");
  for (const std::string script :
       {"ocl2spv fill.bc -o -", "ocl2spv -o=- fill.bc", "ocl2spv --output - fill.bc", "ocl2spv - < fill.bc",
        "cat fill.bc | ocl2spv - -o - | cat", "ocl2spv <(cat fill.bc) -o -", "ocl2spv -o - -- -dash.bc",
        "ocl2spv -validate -o - fill.bc"}) {
    EXPECT_EQ(succeed(script), read("fill.spv")) << script;
  }
}

TEST_F(CommandLine, WrongUsageIsStatusTwoAndWritesNothing) {
  fail("ocl2spv", 2, {"no input file", "--help"});
  fail("ocl2spv fill.bc --frobnicate=3", 2, {"unknown option '--frobnicate'"});
  fail("ocl2spv fill.bc -o", 2, {"'-o' needs a value"});
  fail("ocl2spv fill.bc -o ''", 2, {"'-o' needs a file name"});
  fail("ocl2spv fill.bc -o a -o b", 2, {"-o is given twice"});
  fail("ocl2spv fill.bc --library=yes", 2, {"'--library' takes no value"});
  fail("ocl2spv fill.bc --target-env=vulkan1.1", 2, {"opencl1.2", "not 'vulkan1.1'"});
  fail("ocl2spv fill.bc --spirv-max-version=2.0", 2, {"1.0 to 1.6"});
  fail("ocl2spv fill.bc --spirv-ext=SPV_KHR_bit_instructions", 2, {"+SPV_NAME"});
  fail("ocl2spv fill.bc --debug-info=some", 2, {"one of none, lines, full"});
  fail("ocl2spv fill.bc --time-limit=nan", 2, {"a number of seconds"});
  fail("ocl2spv fill.bc --memory-limit=-1", 2, {"a number"});
  fail("ocl2spv fill.bc -j two", 2, {"a number"});
  fail("ocl2spv fill.bc -j2x", 2, {"'-j' needs a number, not '2x'"});
  fail("ocl2spv fill.bc --=x", 2, {"unknown option '--'"});
  fail("ocl2spv fill.bc -D", 2, {"'-D' needs a value"});
  fail("ocl2spv - - -o out.spv", 2, {"only once"});
  fail("ocl2spv fill.bc -frobnicate", 2, {"'-frobnicate' is unknown"});
  fail("ocl2spv fill.bc -O3", 2, {"'-O3'", "no input is source"});
  EXPECT_THAT(files(), ElementsAre("fill.bc"));
}

TEST_F(CommandLine, RefusedInputIsStatusOneAndNamesTheFile) {
  fail("ocl2spv missing.bc", 1, {"missing.bc: error: cannot open the file: No such file"});
  fail("ocl2spv . -o out.spv", 1, {"Is a directory"});
  fail(": > empty.bc; ocl2spv empty.bc", 1, {"empty.bc: error:", "empty"});
  fail("head -c 200 fill.bc | ocl2spv -", 1, {"<stdin>: error:"});
  EXPECT_THAT(files(), ElementsAre("empty.bc", "fill.bc"));
}

TEST_F(CommandLine, PrintsItsVersion) {
  EXPECT_THAT(succeed("ocl2spv --version"), testing::StartsWith("ocl2spv " + std::string(version()) + "\n"));
}

TEST_F(CommandLine, TheManualsListEveryOptionOfTheHelp) {
  const std::string help = succeed("ocl2spv --help");
  const std::string page = readFile(sourcePath("docs/reference/command-line.md"));
  const std::string manual =
      std::regex_replace(readFile(sourcePath("tools/user/cli/ocl2spv.1")), std::regex(R"(\\-)"), "-");
  const std::regex option("--[a-z-]+");
  int count = 0;
  for (std::sregex_iterator match(help.begin(), help.end(), option), end; match != end; ++match, ++count) {
    EXPECT_THAT(page, HasSubstr(match->str()));
    EXPECT_THAT(manual, HasSubstr(match->str()));
  }
  EXPECT_GT(count, 15);
}

TEST_F(CommandLine, LibraryExportsFunctions) {
  succeed("ocl2spv fill.bc -o program.spv; ocl2spv fill.bc --library -o library.spv");
  EXPECT_THAT(module("program.spv").exports(), IsEmpty());
  EXPECT_THAT(module("library.spv").exports(), testing::Contains("triple"));
}

TEST_F(CommandLine, KeepsOnlyNamedKernels) {
  succeed("ocl2spv fill.bc --kernel clear -o one.spv; ocl2spv fill.bc --kernel=fill,clear -o both.spv");
  EXPECT_THAT(module("one.spv").entryPoints(), ElementsAre("clear"));
  EXPECT_THAT(module("both.spv").entryPoints(), UnorderedElementsAre("fill", "clear"));
  fail("ocl2spv fill.bc --kernel absent", 1, {"absent"});
}

TEST_F(CommandLine, LinksSeveralInputs) {
  write("user.bc", compile("int triple(int); kernel void user(global int* p) { *p = triple(*p); }"));
  fail("ocl2spv user.bc", 1, {"triple", "undefined-symbol"});
  fail("ocl2spv user.bc fill.bc", 2, {"-o FILE to link", "-j N"});
  succeed("ocl2spv user.bc fill.bc -o linked.spv");
  EXPECT_THAT(module("linked.spv").entryPoints(), UnorderedElementsAre("user", "fill", "clear"));
}

TEST_F(CommandLine, TargetOptionsReachTheTranslation) {
  write("bits.bc", compile("kernel void k(global int* p) { *p = bitfield_insert(p[1], p[2], 3, 4); }"));
  write("ballot.bc", compile("kernel void k(global uint4* p) { *p = sub_group_ballot(p->x); }"));
  fail("ocl2spv ballot.bc --no-fallbacks --spirv-max-version=1.2", 1, {"sub_group_ballot", "target-lacks-feature"});
  fail("ocl2spv ballot.bc --no-fallbacks --target-env opencl1.2", 1, {"sub_group_ballot", "target-lacks-feature"});
  succeed("ocl2spv ballot.bc --spirv-max-version 1.3 --validate");

  fail("ocl2spv bits.bc --no-fallbacks --spirv-ext=-all", 1, {"SPV_KHR_bit_instructions"});
  fail("ocl2spv bits.bc --no-fallbacks --spirv-ext=+SPV_KHR_bit_instructions,-all", 1, {"SPV_KHR_bit_instructions"});
  fail("ocl2spv bits.bc --no-fallbacks --spirv-ext=+all --spirv-ext=-SPV_KHR_bit_instructions", 1,
       {"SPV_KHR_bit_instructions"});
  succeed("ocl2spv bits.bc --spirv-ext=-all,-SPV_KHR_bit_instructions,+SPV_KHR_bit_instructions");
  EXPECT_THAT(module("bits.spv").extensions(), ElementsAre("SPV_KHR_bit_instructions"));
}

TEST_F(CommandLine, ADeviceProfileShapesTheSourceAndLimitsTheModule) {
  write("device.json", toJson(DeviceProfile{.name = "small", .addressBits = 32, .features = {"__opencl_c_int64"}}));
  write("real.cl", R"(#ifdef cl_khr_fp64
                      typedef double real;
                      #else
                      typedef float real;
                      #endif
                      kernel void k(global real* p) { *p *= p[1]; })");
  succeed("ocl2spv real.cl --device-profile=device.json --validate");
  EXPECT_FALSE(module("real.spv").has(spv::Capability::Float64));
  fail("ocl2spv real.cl -cl-ext=+cl_khr_fp64 --device-profile device.json", 1, {"cl_khr_fp64", "target-lacks-feature"});
  fail("echo '{' > bad.json; ocl2spv fill.bc --device-profile=bad.json", 1, {"bad.json", "error"});
}

TEST_F(CommandLine, ReflectsWithOrWithoutAModule) {
  const Reflection reflection = tryTranslate(read("fill.bc"), {.reflect = true}).reflection.value();
  EXPECT_EQ(succeed("ocl2spv fill.bc --reflect"), toTable(reflection));
  EXPECT_THAT(files(), ElementsAre("fill.bc"));
  EXPECT_EQ(succeed("ocl2spv --reflect=json fill.bc -o out.spv"), toJson(reflection));
  EXPECT_EQ(succeed("ocl2spv --reflect=json -j 1 fill.bc; cmp fill.spv out.spv; cat fill.spv.json"),
            toJson(reflection));
  fail("ocl2spv fill.bc --reflect -o -", 2, {"standard output"});

  write("fill.cl", kFillSource);
  EXPECT_THAT(succeed("ocl2spv fill.cl --reflect=json"), HasSubstr("\"base\""));
}

TEST_F(CommandLine, ListsEveryBuiltin) {
  const std::string list = succeed("ocl2spv --list-builtins");
  EXPECT_EQ(static_cast<std::size_t>(std::ranges::count(list, '\n')), listBuiltins().size());
  EXPECT_THAT(list, testing::ContainsRegex("\nbit_reverse\t[^\t\n]+\tcl_khr_extended_bit_ops\tOpBitReverse\n"));
  EXPECT_THAT(list, HasSubstr("\nabs\tInteger functions\t\tOpExtInst:s_abs OpExtInst:u_abs\n"));
}

TEST_F(CommandLine, ChoosesHowMuchDebugInfoToKeep) {
  write("debug.bc", compile(kFillSource, {.flags = "-g"}));
  const std::string full = succeed("ocl2spv -S debug.bc -o -");
  const std::string lines = succeed("ocl2spv -S debug.bc -o - --debug-info=lines");
  EXPECT_THAT(full, HasSubstr("DebugFunction"));
  EXPECT_THAT(lines, testing::AllOf(HasSubstr("OpLine"), Not(HasSubstr("DebugFunction"))));
  EXPECT_THAT(succeed("ocl2spv -S debug.bc -o - --debug-info=none"), Not(HasSubstr("OpLine")));
}

TEST_F(CommandLine, DescribesPointeesOnRequest) {
  write("list.bc",
        compile("struct Node { int key; }; kernel void k(global struct Node* p) { p->key = 1; }", {.flags = "-g"}));
  const std::string expected(asBytes(tryTranslate(read("list.bc"), {.debugPointees = true}).words));
  EXPECT_EQ(succeed("ocl2spv list.bc --debug-pointees -o -"), expected);
  EXPECT_NE(succeed("ocl2spv list.bc -o -"), expected);
}

TEST_F(CommandLine, AssemblyHasNamesAndAssembles) {
  succeed("ocl2spv -S fill.bc; spirv-as --target-env spv1.0 fill.spvasm -o again.spv");
  EXPECT_THAT(read("fill.spvasm"), HasSubstr("%triple = OpFunction"));
  EXPECT_THAT(module("again.spv").entryPoints(), UnorderedElementsAre("fill", "clear"));
}

TEST_F(CommandLine, ReportsTheTimeOfEachStage) {
  const ProcessResult result = run("ocl2spv fill.bc --time-report --validate");
  EXPECT_EQ(result.status, 0);
  for (const StageTime& stage : tryTranslate(read("fill.bc")).stageTimes) {
    EXPECT_THAT(result.err, HasSubstr("  " + stage.stage + " "));
  }
  EXPECT_THAT(result.err, testing::ContainsRegex("validate +[0-9.]+ ms.*output.*total +[0-9.]+ ms 100.0%"));
}

TEST_F(CommandLine, ReadsResponseFiles) {
  write("outer", "\xef\xbb\xbf'fill.bc'\r\n@inner");
  write("inner", R"(-o "a \"b\""\ c.spv --kernel clear)");
  succeed("ocl2spv @outer");
  EXPECT_THAT(module(R"(a "b" c.spv)").entryPoints(), ElementsAre("clear"));

  fail("ocl2spv @missing", 2, {"response file 'missing'", "No such file"});
  fail("echo @loop > loop; ocl2spv @loop", 2, {"nest too deeply"});
  fail("ocl2spv @fill.bc", 2, {"is not text"});
  succeed("cp fill.bc @at.bc; ocl2spv -- @at.bc; test -s @at.spv");
}

using ManyFiles = Shell;

TEST_F(ManyFiles, EachGetsItsOwnModule) {
  succeed("ocl2spv fill.bc; mkdir in out; for n in $(seq 9); do cp fill.bc in/$n.bc; done");
  succeed("ocl2spv -j3 in/*.bc; ocl2spv -j 0 --output-dir out in/*.bc");
  succeed("for n in $(seq 9); do cmp fill.spv in/$n.spv; cmp fill.spv out/$n.spv; done");
}

TEST_F(ManyFiles, OneFailureDoesNotStopTheRest) {
  fail("echo junk > bad.bc; cp fill.bc last.bc; ocl2spv -j 2 fill.bc bad.bc missing.bc last.bc", 1,
       {"bad.bc: ", "missing.bc: "});
  EXPECT_THAT(files(), ElementsAre("bad.bc", "fill.bc", "fill.spv", "last.bc", "last.spv"));
}

// The second pipe is filled first, which only a second worker can wait for.
TEST_F(ManyFiles, JobsRunAtTheSameTime) {
  succeed("mkfifo a.bc b.bc; ocl2spv -j 2 a.bc b.bc & timeout 60 cp fill.bc b.bc; cp fill.bc a.bc; wait $!");
  EXPECT_EQ(read("a.spv"), read("b.spv"));
}

TEST_F(ManyFiles, AreNeverMixedUpWithLinking) {
  fail("ocl2spv -j 2 fill.bc other.bc -o out.spv", 2, {"-o links all inputs"});
  fail("ocl2spv --output-dir . a/fill.bc b/fill.ll", 2, {"'a/fill.bc' and 'b/fill.ll' would both be written"});
  fail("ocl2spv -j 2 -", 2, {"standard input"});
}

}  // namespace
}  // namespace ocl2spv::test
