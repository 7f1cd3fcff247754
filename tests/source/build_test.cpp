#include <gmock/gmock.h>
#include <ocl2spv/source.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "harness/files.h"
#include "harness/module_view.h"
#include "harness/paths.h"
#include "harness/process.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kSeven = "kernel void k(global int* out) { *out = 7; }";

/// The log of a source that only builds if the condition holds.
std::string logOfProbe(const std::string& condition, const std::string& buildOptions, const Options& options = {}) {
  const std::string text = "#if !(" + condition + ")\n#error false\n#endif\nkernel void k() {}";
  const SourceResult result = build({.text = text, .buildOptions = buildOptions}, options);
  return result.ok() ? result.log : "failed: " + result.log;
}

TEST(Build, GivesTheModuleOfTheCommandAndItsFacts) {
  const std::string path = sourcePath("samples/sum_of_squares.cl");
  const std::string text = readFile(path);
  const SourceResult result = build({.name = "sum.cl", .text = text}, {.reflect = true});
  ASSERT_EQ(result.log, "");
  requireValid(result.words);
  EXPECT_EQ(asBytes(result.words), outputOf({buildPath("bin/ocl2spv"), path, "-o", "-"}));
  EXPECT_EQ(result.reflection.value().kernels.at(0).name, "sum_of_squares");
  EXPECT_EQ(result.stageTimes.at(0).stage, "compile");
}

TEST(Build, TakesTheOptionsOfClBuildProgram) {
  EXPECT_EQ(logOfProbe("A == 1 && B == 10 && !defined(C)", " -DA\t-D B=\"(4 + 6)\"\r\n-DC -U C "), "");
  EXPECT_EQ(logOfProbe("__OPENCL_C_VERSION__ == 200 && __FAST_RELAXED_MATH__",
                       "-cl-std=CL2.0 -cl-fast-relaxed-math -cl-denorms-are-zero -cl-no-subgroup-ifp -Werror -g"),
            "");
  EXPECT_EQ(logOfProbe("__OPENCL_C_VERSION__ == 310 && !defined(__OPTIMIZE__)", "-cl-std=CL3.1 -cl-opt-disable"), "");
  EXPECT_EQ(
      logOfProbe("__OPENCL_CPP_VERSION__ == 202100 && !defined(cl_khr_fp16)", "-cl-std=CLC++2021 -cl-ext=-cl_khr_fp16"),
      "");
  EXPECT_EQ(
      logOfProbe(
          "__OPENCL_VERSION__ == 120 && !defined(cl_khr_fp64) && cl_acme_warp", "",
          {.target = {.device = DeviceProfile{.environment = Environment::OpenCL12, .extensions = {"cl_acme_warp"}}}}),
      "");
}

TEST(Build, HasADevicesExtensionsInEveryVersionBesideClangsOwn) {
  const Options options{
      .target = {.device = DeviceProfile{.extensions = {"cl_khr_subgroups", "cl_khr_subgroup_shuffle"},
                                         .features = {"__opencl_c_int64", "__opencl_c_subgroups"}}}};
  for (const char* version : {"", "-cl-std=CL1.1", "-cl-std=CL3.0"}) {
    EXPECT_EQ(logOfProbe("cl_khr_subgroups && __cl_clang_function_pointers && !cl_khr_fp16", version, options), "");
    const SourceResult result = build(
        {.text = "kernel void k(global int* p) { *p = sub_group_reduce_add(*p); }", .buildOptions = version}, options);
    EXPECT_TRUE(result.ok()) << version << result.log;
  }
}

TEST(Build, RefusesSourceThatNestsTooDeeplyAndTakesWhatIsJustWithin) {
  const auto logFor = [](const std::string& step, int depth, const std::string& end) {
    std::string text = "kernel void k(global int* p) { ";
    for (int level = 0; level < depth; ++level) text += step;
    const SourceResult result = build({.text = text + end + "; }", .buildOptions = "-w -O0"});
    return result.ok() ? "" : result.log.substr(0, 200);
  };
  for (const char* step : {"~", "(int)", "*p + ", "*p ? 1 : ", "if (*p) ", "sizeof "}) {
    EXPECT_EQ(logFor(step, 4000, "1"), "") << step;
    EXPECT_THAT(logFor(step, 100000, "1"), HasSubstr("nests deeper than the limit of 16384")) << step;
  }
  EXPECT_EQ(logFor("~", 16000, "1"), "");
}

TEST(Build, DoesNotCountAListAsNesting) {
  std::string items;
  for (int item = 0; item < 20000; ++item) items += "-1,";
  for (const std::string start :
       {"constant int t[] = {", "constant int t[]{", "constant int* constant t = (constant int[]){"}) {
    const std::string text = start + items + "}; kernel void k(global int* p) { *p = t[*p]; }";
    EXPECT_EQ(build({.text = text, .buildOptions = start.ends_with("]{") ? "-cl-std=CLC++" : ""}).log, "") << start;
  }
}

TEST(Build, RunsTheConstructorOfATemplatesVariable) {
  const std::string_view text = R"(
      struct Five { int value; Five() { value = 5; } };
      template <class T> struct Holder { static Five five; };
      template <class T> Five Holder<T>::five;
      kernel void k(global int* p) { *p = Holder<int>::five.value; })";
  EXPECT_EQ(build({.text = text, .buildOptions = "-cl-std=CLC++ -O0"}).log, "");
}

TEST(Build, RefusesOptionsThatWouldPrintWriteOrLoad) {
  for (const std::string option :
       {"--help", "-###", "-v", "-o", "-E", "-MD", "-Xclang", "-mllvm", "-Wp,-MD,a.d", "-ftime-report", "-fplugin=a.so",
        "@words", "other.cl", "-D", "-cl-unheard-of", "-cl-std=CL9.9"}) {
    const SourceResult result = build({.text = kSeven, .buildOptions = option});
    ASSERT_FALSE(result.ok()) << option;
    EXPECT_EQ(result.diagnostics.at(0).code, Code::InvalidOption) << option;
    EXPECT_THAT(result.log, HasSubstr(option));
  }
  EXPECT_THAT(build({.text = kSeven, .buildOptions = "-DA=\"1"}).log, HasSubstr("lacks its closing quote"));
}

TEST(Build, GivesBuiltinsGenericPointersWhereTheLanguageHasThem) {
  const Options small{.target = {.device = DeviceProfile{.features = {"__opencl_c_int64"}}}};
  for (const char* options :
       {"-cl-std=CL2.0", "-cl-std=CLC++", "-cl-std=CL3.0 -cl-ext=+__opencl_c_generic_address_space"}) {
    const Source source{.text = "kernel void k(global float* out) { float* p = out; *p = fract(*p, p + 1); }",
                        .buildOptions = options};
    EXPECT_EQ(build(source, small).log, "") << options;
  }
}

TEST(Build, TakesNoValueForAnOption) {
  const TempFolder folder;
  const std::string precious = folder.write("precious", "kept");
  const std::string options = "-I --driver-mode=cl -iquote /Tck.cl -iquote /clang:-MJ" + precious + " -I --";
  EXPECT_EQ(build({.text = kSeven, .buildOptions = options}).log, "");
  EXPECT_EQ(readFile(precious), "kept");
  EXPECT_THAT(build({.text = kSeven, .buildOptions = "-D -cl-std=CLC++"}).log, HasSubstr("names no macro"));
}

TEST(Build, NeedsNoCurrentFolder) {
  const std::filesystem::path before = std::filesystem::current_path();
  {
    const TempFolder folder;
    std::filesystem::current_path(folder.path());
  }
  const SourceResult result = build({.text = kSeven, .buildOptions = "-g"});
  std::filesystem::current_path(before);
  EXPECT_TRUE(result.ok()) << result.log;
}

TEST(Build, PrefersItsHeadersWhereverTheSourceIs) {
  const TempFolder folder;
  folder.write("c.h", "#error from the disk");
  folder.write("beside.h", "");
  const SourceResult result =
      build({.name = folder.path() + "/k.cl",
             .text = "#include \"c.h\"\n#include \"beside.h\"\n#warning here\nkernel void k() {}",
             .buildOptions = "-include c.h -iquote " + folder.path(),
             .headers = {{"c.h", ""}}});
  ASSERT_EQ(result.diagnostics.size(), 1) << result.log;
  EXPECT_EQ(result.diagnostics[0].file, folder.path() + "/k.cl");
}

TEST(Build, ReportsApartAndAsALogAndPrintsNothing) {
  testing::internal::CaptureStderr();
  const SourceResult result = build({.name = "a.cl",
                                     .text = "#include <b.h>\n#pragma clang __debug crash\n#pragma clang __debug dump "
                                             "k\n#pragma clang __debug module_map m\n"
                                             "kernel void k(global int* p) {\n  *p = nothing;\n}",
                                     .headers = {{"b.h", "\n#warning mind"}}});
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_FALSE(result.ok());
  std::vector<std::string> lines;
  lines.reserve(result.diagnostics.size());
  for (const Diagnostic& diagnostic : result.diagnostics) lines.push_back(format(diagnostic));
  EXPECT_THAT(lines, ElementsAre("a.cl: b.h:2:2: warning: mind [invalid-source]",
                                 "a.cl:6:8: error: use of undeclared identifier 'nothing' [invalid-source]"));
  EXPECT_THAT(result.log,
              HasSubstr("\na.cl:6:8: error: use of undeclared identifier 'nothing'\n    6 |   *p = nothing;"));
}

TEST(Build, PutsTheTranslatorsErrorsInTheLog) {
  const SourceResult result =
      build({.name = "a.cl", .text = "void f(void);\nkernel void k() { f(); }", .buildOptions = "-g"});
  ASSERT_EQ(result.diagnostics.size(), 1);
  EXPECT_EQ(result.diagnostics[0].code, Code::UndefinedSymbol);
  EXPECT_EQ(result.diagnostics[0].file, "a.cl");
  EXPECT_EQ(result.log, format(result.diagnostics[0]) + "\n");
}

TEST(Build, KnowsVendorBuiltinsAndWarnsOnce) {
  const SourceResult result =
      build({.text = "#warning mind\nkernel void k(global int* p) { *p = intel_sub_group_shuffle(*p, 1u); }"});
  EXPECT_EQ(ModuleView(result.words).count(spv::Op::OpSubgroupShuffleINTEL), 1);
  EXPECT_EQ(result.diagnostics.size(), 1);
}

TEST(Build, KnowsVendorNamesInTemplatesAndPragmas) {
  EXPECT_EQ(build({.name = "a.clcpp", .text = R"(
    template <class T> auto wrap(T x) -> decltype(intel_sub_group_shuffle(x, 0u)) { return x; }
    kernel void k(global int* p) { *p = wrap(*p); })"})
                .log,
            "");
  EXPECT_EQ(build({.text = "#pragma OPENCL EXTENSION cl_intel_planar_yuv : enable\nkernel void k() {}",
                   .buildOptions = "-Werror"})
                .log,
            "");
}

TEST(Build, FindsHeadersInMemoryFirstAndFilesOnlyIfAllowed) {
  const TempFolder folder;
  folder.write("both.h", "#error from the disk");
  const std::string secret = folder.write("disk.h", "#define DISK 1");
  Source source{.text =
                    "#include \"both.h\"\n#include <stdint.h>\n#include \"disk.h\"\nkernel void k(global int32_t* p) { "
                    "*p = DISK + INNER; }",
                .buildOptions = "-I " + folder.path(),
                .headers = {{"both.h", "#include \"sub/outer.h\""},
                            {"both.h", "#error the second of its name"},
                            {"sub/outer.h", "#include \"inner.h\""},
                            {"sub/inner.h", "#define INNER 2"}}};
  EXPECT_EQ(build(source).log, "");
  source.readsFiles = false;
  EXPECT_THAT(build(source).log, HasSubstr("'disk.h' file not found"));

  for (const std::string& text : {"#include \"" + secret + "\"", "#include \"../../" + secret + "\"",
                                  "constant char bytes[] = {\n#embed \"" + secret + "\"\n};"}) {
    EXPECT_TRUE(build({.text = text}).ok() || text.find("..") != std::string::npos) << text;
    EXPECT_THAT(build({.text = text, .readsFiles = false}).log, HasSubstr("file not found")) << text;
  }
  EXPECT_FALSE(build({.text = kSeven, .buildOptions = "-include " + secret, .readsFiles = false}).ok());
}

TEST(Build, TakesTextAsEditorsSaveIt) {
  const Words plain = build({.text = "#define A \\\n 7\nkernel void k(global int* p) { *p = A; }"}).words;
  ASSERT_FALSE(plain.empty());
  EXPECT_EQ(
      build({.text = "\xEF\xBB\xBF#define A \\\r\n 7 // \xE9\r\nkernel void k(global int* p) { *p = A; }\r\n"}).words,
      plain);
  EXPECT_THAT(build({.text = std::string_view("\xFF\xFEk\0", 4)}).log, HasSubstr("UTF-16"));
}

TEST(Build, NamesFilesWithoutTheFolderInMemory) {
  const SourceResult result =
      build({.name = "a.cl", .text = "kernel void k() { printf(__FILE__); }", .buildOptions = "-g -w"});
  ASSERT_TRUE(result.ok()) << result.log;
  EXPECT_THAT(std::string(asBytes(result.words)), testing::AllOf(HasSubstr("a.cl"), Not(HasSubstr("/memory/"))));
}

TEST(Build, KeepsUnreachedFunctionsOnlyForLinking) {
  const Source source{.text = "int spare(int x) { return x + 1; } kernel void k(global int* p) { *p = 1; }"};
  EXPECT_THAT(std::string(asBytes(build(source).words)), Not(HasSubstr("spare")));
  EXPECT_THAT(std::string(asBytes(build(source, {.library = true}).words)), HasSubstr("spare"));
  EXPECT_THAT(std::string(asBytes(build({.text = "int spare(int x) { return x + 1; }"}).words)), HasSubstr("spare"));
}

TEST(Build, ReportsErrorsInFunctionsThatNothingCalls) {
  EXPECT_THAT(build({.text = "int spare(int x) { return y; } kernel void k() {}"}).log, HasSubstr("identifier 'y'"));
}

TEST(Build, FindsFunctionsByEveryWayToNameThem) {
  for (const char* text :
       {"int f(int); kernel void k(global int* p) { *p = f(*p); } int f(int x) { return x + 1; }",
        "inline int f(int); int f(int x) { return x + 1; } kernel void k(global int* p) { *p = f(*p); }",
        "int f(int x) { return x + 1; } int g(int) __attribute__((alias(\"f\")));"
        "kernel void k(global int* p) { *p = g(*p); }",
        "int f(int x) { return x + 1; } int g(int) __asm__(\"f\");"
        "kernel void k(global int* p) { *p = g(*p); }"}) {
    for (const char* options : {"", "-cl-opt-disable", "-fno-gnu89-inline", "-O2"})
      EXPECT_EQ(build({.text = text, .buildOptions = options}).log, "") << options << " " << text;
  }
}

TEST(Build, TheLastLevelCounts) {
  const auto moduleAt = [](const char* level) {
    return build({.text = "kernel void k(global int* p, int n) { for (int i = 0; i < n; ++i) p[i] += p[n] / n; }",
                  .buildOptions = level})
        .words;
  };
  EXPECT_EQ(moduleAt(""), moduleAt("-O2 -Oquick"));
  EXPECT_EQ(moduleAt("-O2"), moduleAt("-Oquick -O2"));
  EXPECT_NE(moduleAt(""), moduleAt("-O2"));
  EXPECT_EQ(moduleAt("-Oquick -cl-opt-disable"), moduleAt("-cl-opt-disable"));
}

TEST(Build, SurvivesWhatClangsCodeGeneratorWouldNot) {
  EXPECT_THAT(build({.text = "kernel void k() { event_t e[2] = {0, 0}; }"}).log, HasSubstr("write {}"));
  EXPECT_EQ(build({.text = "kernel void k() { event_t e[2] = {}; }"}).log, "");
  EXPECT_EQ(build({.text = "kernel void k(global int* p) { queue_t q = get_default_queue();"
                           "*p = q == CLK_NULL_QUEUE; q = 0; p[1] = 0 != q; }",
                   .buildOptions = "-cl-std=CL2.0"})
                .log,
            "");
  for (const std::string type : {"struct A { virtual ~A() {} };", "struct A { virtual ~A(); }; A::~A() {}"}) {
    const std::string text =
        "#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable\n" + type + "kernel void k() { A a; }";
    EXPECT_THAT(build({.name = "a.clcpp", .text = text}).log, HasSubstr("needs an operator delete"));
    const std::string mended = std::string(text).insert(text.find("virtual"), "void operator delete(void*) {} ");
    EXPECT_EQ(build({.name = "a.clcpp", .text = mended}).log, "");
  }
}

TEST(Link, DropsWhatNoKernelReachesAndGuardsAgainstDamage) {
  std::string bitcode =
      precompile({.text = "int spare(int x) { return x; } kernel void k(global int* p) { *p = 1; }"}).bitcode;
  const std::array inputs{Input{"object", bitcode}};
  const SourceResult linked = link(inputs);
  requireValid(linked.words);
  EXPECT_EQ(linked.words, link(inputs, {.trustInput = true}).words);
  EXPECT_THAT(std::string(asBytes(linked.words)), Not(HasSubstr("spare")));
  EXPECT_THAT(std::string(asBytes(link(inputs, {.library = true}).words)), HasSubstr("spare"));
  std::fill(bitcode.begin() + 64, bitcode.begin() + 512, '\xff');
  EXPECT_THAT(link(inputs).log, testing::StartsWith("object: error:"));
}

TEST(Link, KeepsTheDemandForRoundedDivision) {
  const Source source{.text = "kernel void k(global float* p) { p[0] /= p[1]; }",
                      .buildOptions = "-cl-fp32-correctly-rounded-divide-sqrt"};
  const Options options = granting({"SPV_INTEL_rounded_divide_sqrt"}, {.trustInput = true});
  const std::string bitcode = precompile(source, options).bitcode;
  EXPECT_THAT(ModuleView(link(std::array{Input{"object", bitcode}}, options).words).extensions(),
              ElementsAre("SPV_INTEL_rounded_divide_sqrt"));
}

TEST(Build, GivesTheSameInTheHelperAndSurvivesClangThere) {
  const Source source{.text = "#include <a.h>\n#warning mind\nkernel void k(global int* p) { *p = A + B; }",
                      .buildOptions = "-DB=2",
                      .headers = {{"a.h", "#define A 1"}}};
  const SourceResult isolated = build(source, {}, Isolation{.timeLimit = std::chrono::minutes(1)});
  EXPECT_EQ(isolated.log, build(source).log);
  EXPECT_EQ(isolated.words, build(source).words);
  EXPECT_EQ(compile(source, {}, Isolation{.timeLimit = std::chrono::minutes(1)}).bitcode, compile(source).bitcode);

  std::string endless = "#define M0 1*\n";
  for (int level = 1; level < 60; ++level)
    endless += "#define M" + std::to_string(level) + " M" + std::to_string(level - 1) + " M" +
               std::to_string(level - 1) + "\n";
  endless += "#if M59 1\n#endif";
  const SourceResult stopped =
      build({.name = "endless.cl", .text = endless}, {}, Isolation{.timeLimit = std::chrono::milliseconds(300)});
  EXPECT_EQ(stopped.log, "endless.cl: error: the translation passed the time limit of 300 ms [limit-exceeded]\n");
}

}  // namespace
}  // namespace ocl2spv::test
