#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <llvm/Support/JSON.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "../library/costly_inputs.h"
#include "harness/compile.h"
#include "harness/process.h"
#include "stand_in.h"

namespace ocl2spv::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Texts = std::map<std::string, std::string>;

std::string kernelCalling(const std::string& kernel, const std::string& callee) {
  return "target triple = \"spir64\"\ndeclare spir_func i32 @" + callee + "()\ndefine spir_kernel void @\"" + kernel +
         "\"(ptr addrspace(1) %p) { %v = call spir_func i32 @" + callee +
         "() store i32 %v, ptr addrspace(1) %p ret void }";
}

const std::string kGood = kernelCalling("k", "_Z12get_work_dimv");

class Runner : public testing::Test {
 protected:
  ProcessResult run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {buildPath("bin/ocl2spv-conform"), "--json=r.json", "--junit=r.xml", "--html=r.html", "cases"});
    return runProcess(arguments, {.folder = folder.path()});
  }

  // For each case, one field of all its results.
  [[nodiscard]] Texts field(const std::string& key) const {
    const llvm::json::Value report = llvm::cantFail(llvm::json::parse(readFile(folder.path("r.json"))));
    Texts texts;
    for (const llvm::json::Value& entry : *report.getAsObject()->getArray("cases")) {
      std::string& text = texts[entry.getAsObject()->getString("name")->str()];
      for (const llvm::json::Value& result : *entry.getAsObject()->getArray("results")) {
        text += (text.empty() ? "" : " ") + result.getAsObject()->getString(key).value_or("").str();
      }
    }
    return texts;
  }

  TempFolder folder;
};

TEST_F(Runner, SweepsEachKindOfFileInEachEnvironment) {
  folder.write("cases/a.ll", kGood);
  folder.write("cases/b.bc",
               compile("kernel void k(read_only pipe int p, global uint* n) { *n = get_pipe_num_packets(p); }"));
  folder.write("cases/deep/c.cl", "kernel void k(global float* p) { *p = sin(*p) * SCALE; }");
  folder.write("cases/notes.txt", "no case");
  const ProcessResult result = run({"--target-env=opencl1.2,opencl2.0", "--source-flags", "-DSCALE=2"});
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_THAT(result.err, HasSubstr("[3/3] 0 failed"));
  EXPECT_EQ(
      field("verdict"),
      (Texts{{"cases/a.ll", "valid valid"}, {"cases/b.bc", "unsupported valid"}, {"cases/deep/c.cl", "valid valid"}}));
  EXPECT_THAT(readFile(folder.path("r.html")),
              AllOf(HasSubstr("<th scope=row>Math"), HasSubstr("<th>opencl1.2"), HasSubstr(">0 / 1<")));
}

TEST_F(Runner, TellsEveryWayToFailApart) {
  Texts expected;
  for (const std::string verdict : {"valid", "refused", "invalid", "incomplete", "crashed", "timeout"}) {
    folder.write("cases/" + verdict + ".ll", kGood);
    expected["cases/" + verdict + ".ll"] = verdict;
  }
  folder.write("cases/silent.ll", kGood);
  expected["cases/silent.ll"] = "invalid";
  folder.write("other.ll", kernelCalling("other", "_Z12get_work_dimv"));
  const std::string translator = standIn(folder, R"(case $in in
    */valid.ll) "$real" "$@";;
    */refused.ll) exit 1;;
    */invalid.ll) "$real" "$@" && truncate -s -4 "$out";;
    */incomplete.ll) "$real" other.ll -o "$out";;
    */crashed.ll) kill -KILL $$;;
    */timeout.ll) sleep 600;;
  esac)");
  EXPECT_EQ(run({"--ocl2spv", translator, "--timeout=5", "--jobs=7"}).status, 1);
  EXPECT_EQ(field("verdict"), expected);
  EXPECT_THAT(readFile(folder.path("r.xml")), HasSubstr(R"(tests="7" failures="6")"));
}

TEST_F(Runner, GroupsByCauseAndKeepsNamesAsText) {
  const std::string hostile = "cases/<script>'$(touch hit)\x01&.ll";
  folder.write(hostile, kernelCalling("<script>alert(1)</script>", "absent"));
  folder.write("cases/plain.ll", kernelCalling("k", "absent"));
  const ProcessResult result = run({});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("2 x refused"));
  for (const std::string report : {"r.html", "r.xml"}) {
    EXPECT_THAT(readFile(folder.path(report)),
                AllOf(Not(HasSubstr("<script")), Not(HasSubstr("\x01")), HasSubstr("&lt;script&gt;alert(1)")));
  }
  const ProcessResult again = runProcess({"bash", "-c", field("command").begin()->second}, {.folder = folder.path()});
  EXPECT_EQ(again.status, 1);
  EXPECT_THAT(again.err, HasSubstr("<script>alert(1)</script>"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("hit")));
}

TEST_F(Runner, ExpectedFailuresAndPeersDoNotFailTheRun) {
  folder.write("cases/bad.ll", kernelCalling("k", "absent"));
  folder.write("cases/good.ll", kGood);
  const ProcessResult result =
      run({"--expect", folder.write("list", "cases/bad.ll any [undefined-symbol]\n*/good.ll\n"), "--compare",
           "cp {in} {out}"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("listed as failing: cases/good.ll"));
  EXPECT_EQ(field("verdict"), (Texts{{"cases/bad.ll", "refused invalid"}, {"cases/good.ll", "valid invalid"}}));
  EXPECT_THAT(readFile(folder.path("r.xml")), Not(HasSubstr("<failure")));
  EXPECT_EQ(run({"--expect", folder.write("list", "cases/bad.ll any another reason")}).status, 1);
}

TEST_F(Runner, ShardsHoldEachCaseOnce) {
  for (const std::string name : {"a", "b", "c"}) folder.write("cases/" + name + ".ll", kGood);
  EXPECT_EQ(run({"--shard=1/2"}).status, 0);
  EXPECT_EQ(field("verdict"), (Texts{{"cases/a.ll", "valid"}, {"cases/c.ll", "valid"}}));
  EXPECT_EQ(run({"--shard=2/2"}).status, 0);
  EXPECT_EQ(field("verdict"), (Texts{{"cases/b.ll", "valid"}}));
}

TEST_F(Runner, HelpsAtOnceAndEscapesItsErrors) {
  const ProcessResult help = run({"-h", "--unknown"});
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, HasSubstr("--shard I/N"));
  EXPECT_THAT(run({"--\x1b"}).err, HasSubstr(R"(ocl2spv-conform: unknown option '--\x1b')"));
}

TEST_F(Runner, ASweepThatCannotRunNeverPasses) {
  folder.write("cases/notes.txt", "");
  EXPECT_EQ(run({}).status, 2);
  folder.write("cases/a.ll", kGood);
  for (const std::string flag :
       {"--shard=3/2", "--target-env=vulkan", "--timeout=0", "--compare=cp", "--expect=absent", "--ocl2spv=./absent",
        "--html=/dev/full", "--jobs", "--unknown", "--json=", "--timeout=nan", "--no-progress=1"}) {
    EXPECT_EQ(run({flag}).status, 2) << flag;
  }
}

TEST_F(Runner, TheTranslatorsOwnTimeLimitIsATimeout) {
  folder.write("cases/a.ll", sharedChain(3000));
  EXPECT_EQ(run({"--flags", "--validate --time-limit=0.01"}).status, 1);
  EXPECT_EQ(field("verdict"), (Texts{{"cases/a.ll", "timeout"}}));
}

TEST_F(Runner, NamesStayTextInTheSummaryAndNoCaseIsOverwritten) {
  folder.write("cases/a\x1b[2J.ll", kernelCalling("k\\1B[2J", "missing"));
  const ProcessResult result = run({});
  EXPECT_THAT(result.out, AllOf(HasSubstr("a\\x1b[2J.ll"), Not(HasSubstr("\x1b"))));
  folder.write("known.txt", "none.ll");
  EXPECT_THAT(run({"--expect=known.txt", "--json=known.txt"}).err, HasSubstr("would overwrite an input"));
}

}  // namespace
}  // namespace ocl2spv::test
