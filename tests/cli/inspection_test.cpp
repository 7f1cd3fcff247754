// The options that show what the translator does. What each single pass does is in tests/passes.
#include <gtest/gtest.h>
#include <ocl2spv/passes.hpp>

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "shell.h"

namespace ocl2spv::test {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::IsSupersetOf;
using testing::StartsWith;
using Names = std::vector<std::string>;

class Inspection : public Shell {
 protected:
  /// The passes "integers" and "booleans" each have one instruction to rewrite.
  Inspection() {
    write("odd.ll", R"(
      target triple = "spir64"
      define spir_kernel void @odd(ptr addrspace(1) %out, i32 %x) {
        %narrow = trunc i32 %x to i24
        %square = mul i24 %narrow, %narrow
        %zero = icmp eq i24 %square, 0
        store i1 %zero, ptr addrspace(1) %out
        ret void
      })");
  }

  /// The lines that the script prints.
  [[nodiscard]] Names lines(const std::string& script) const {
    std::istringstream text(succeed(script));
    Names all;
    for (std::string line; std::getline(text, line);) all.push_back(line);
    return all;
  }

  [[nodiscard]] Names quirksThatAre(const std::string& state, const std::string& options) const {
    return lines("ocl2spv --list-quirks " + options + R"( | awk -F '\t' '$2 == ")" + state + R"(" { print $1 }')");
  }

  /// Writes a profile with these fields besides the usual ones, and returns the option that names it.
  [[nodiscard]] std::string profileWith(const std::string& fields) const {
    write("device.json", R"({"format": "ocl2spv-device-profile", "version": 1, )" + fields +
                             R"("openClVersion": "3.0", "addressBits": 64, "spirvVersions": ["1.0", "1.2"]})");
    return "--device-profile device.json";
  }

  [[nodiscard]] Names passesPrintedWith(const std::string& options) const {
    return lines("ocl2spv odd.ll " + options + R"( 2>&1 | sed -n 's/^; \*\*\* IR after \(.*\) \*\*\*$/\1/p')");
  }
};

TEST_F(Inspection, ListsEachPassWithItsConditionAndGuarantee) {
  Names expected;
  for (const auto& [name, condition, guarantee] : listPasses())
    expected.push_back(std::string(name) + "\t" + condition + "\t" + std::string(guarantee));
  EXPECT_EQ(lines("ocl2spv --list-passes"), expected);
  EXPECT_THAT(expected, Contains(StartsWith("audit\talways\tRefuses")));
  EXPECT_THAT(expected, Contains(StartsWith("printed-floats\twithout cl_khr_fp64\t")));
  EXPECT_THAT(expected, Contains(StartsWith("block-names\twith the quirk block-names\t")));
  EXPECT_THAT(lines("ocl2spv --list-passes | cut -f1 | sort | uniq -d"), IsEmpty());
}

TEST_F(Inspection, ListsEachQuirkByNameAndHasAllOnByDefault) {
  EXPECT_THAT(lines("ocl2spv --list-quirks"), Contains(StartsWith("signed-abs\ton\tperhaps intel-gpu, pocl 7.1\t")));
  EXPECT_THAT(lines(R"(ocl2spv --list-quirks | awk -F '\t' '{ print NF, $2 }' | sort -u)"), ElementsAre("5 on"));
}

TEST_F(Inspection, TheLastWordOnAQuirkCounts) {
  EXPECT_THAT(quirksThatAre("off", "--quirk=-signed-abs"), ElementsAre("signed-abs"));
  EXPECT_THAT(quirksThatAre("on", "--quirk=-all,+signed-abs"), ElementsAre("signed-abs"));
  EXPECT_THAT(quirksThatAre("on", "--quirk=+signed-abs --quirk=-all"), IsEmpty());
  fail("ocl2spv --list-quirks --quirk=+nothing", 2, {"--list-quirks", "'+nothing'"});
}

TEST_F(Inspection, AKnownDriverGetsOnlyItsOwnQuirks) {
  for (const std::string version : {"", R"("driverVersion": "22.43.24595", )", R"("driverVersion": "100.1", )"}) {
    const std::string profile = profileWith(R"("driver": "intel-gpu", )" + version);
    EXPECT_THAT(quirksThatAre("on", profile), IsSupersetOf({"array-signatures", "switch-edges"})) << version;
    EXPECT_THAT(quirksThatAre("off", profile), IsSupersetOf({"block-names", "chosen-loads"})) << version;
  }
}

TEST_F(Inspection, TheQuirkOptionOverridesAProfile) {
  const std::string profile = profileWith(R"("driver": "intel-gpu", )");
  EXPECT_THAT(quirksThatAre("on", "--quirk=+block-names " + profile), Contains("block-names"));
  EXPECT_THAT(quirksThatAre("off", profile + " --quirk=-switch-edges"), Contains("switch-edges"));
}

TEST_F(Inspection, AnUnknownOrOlderDriverKeepsAllQuirks) {
  EXPECT_THAT(quirksThatAre("off", profileWith(R"("driver": "another", )")), IsEmpty());
  EXPECT_THAT(quirksThatAre("off", profileWith(R"("driver": "intel-gpu", "driverVersion": "22.9", )")), IsEmpty());
}

TEST_F(Inspection, AProfileNeedNotNameItsDriver) {
  const std::string profile = profileWith("");
  EXPECT_THAT(quirksThatAre("off", profile), IsEmpty());
  succeed("ocl2spv fill.bc " + profile);
  EXPECT_THAT(module("fill.spv").entryPoints(), UnorderedElementsAre("fill", "clear"));
}

TEST_F(Inspection, PrintsTheIrAfterAPassAndWritesTheSameModule) {
  const ProcessResult result = run("ocl2spv odd.ll --print-after=integers -o -");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, succeed("ocl2spv odd.ll -o -"));
  EXPECT_THAT(result.err, StartsWith("; *** IR after integers ***\n"));
  EXPECT_THAT(result.err, HasSubstr("mul i32"));
  EXPECT_THAT(result.err, HasSubstr("store i1 "));
}

TEST_F(Inspection, PrintsAfterEachNamedPassEvenIfItHadNoWork) {
  EXPECT_THAT(passesPrintedWith("--print-after=vectors,audit"), ElementsAre("audit", "vectors"));
}

TEST_F(Inspection, PrintsAfterAllPassesThatRunInTheOrderOfTheList) {
  const Names printed = passesPrintedWith("--print-after=all");
  EXPECT_THAT(printed, IsSupersetOf({"audit", "integers", "booleans", "lasting-loads"}));
  EXPECT_THAT(printed, Not(Contains("vectors")));
  Names listed = lines("ocl2spv --list-passes | cut -f1");
  std::erase_if(listed, [&](const std::string& name) { return std::ranges::count(printed, name) == 0; });
  EXPECT_EQ(printed, listed);
  EXPECT_THAT(passesPrintedWith("--print-after=all --quirk=-lasting-loads"), Not(Contains("lasting-loads")));
}

TEST_F(Inspection, RefusesAnUnknownPass) {
  fail("ocl2spv odd.ll --print-after=audit,nothing", 2, {"--print-after", "--list-passes", "nothing"});
  fail("ocl2spv odd.ll --run-pass=nothing", 2, {"--run-pass", "--list-passes", "'nothing'"});
  fail("ocl2spv odd.ll --run-pass=all", 2, {"--run-pass", "'all'"});
  EXPECT_THAT(files(), ElementsAre("fill.bc", "odd.ll"));
}

TEST_F(Inspection, RunsOnlyTheNamedPassesAndPrintsIr) {
  const std::string one = succeed("ocl2spv odd.ll --run-pass=integers");
  EXPECT_THAT(one, HasSubstr("mul i32"));
  EXPECT_THAT(one, HasSubstr("store i1 "));
  EXPECT_THAT(succeed("ocl2spv odd.ll --run-pass=booleans,integers"), HasSubstr("store i8 "));
  EXPECT_THAT(files(), ElementsAre("fill.bc", "odd.ll"));
}

TEST_F(Inspection, NamesThePassThatAnotherCountsOn) {
  fail("ocl2spv odd.ll --run-pass=booleans", 1, {"the pass booleans needs the pass integers"});
}

TEST_F(Inspection, TheIrOfAPassGoesToAFileThatCanBeTranslated) {
  EXPECT_EQ(succeed("ocl2spv odd.ll --run-pass=integers -o even.ll; ocl2spv even.ll"), "");
  EXPECT_EQ(read("even.ll"), succeed("ocl2spv odd.ll --run-pass=integers"));
  EXPECT_THAT(module("even.spv").entryPoints(), ElementsAre("odd"));
  fail("ocl2spv odd.ll --run-pass=integers -o odd.ll", 1, {"would overwrite this input"});
}

TEST_F(Inspection, RunningAPassExcludesTheOptionsThatNeedAModule) {
  for (const std::string option : {"-j 2", "--output-dir out", "-S", "--reflect", "--validate"})
    fail("ocl2spv odd.ll --run-pass=integers " + option, 2, {"--run-pass writes LLVM IR"});
  EXPECT_THAT(files(), ElementsAre("fill.bc", "odd.ll"));
}

TEST_F(Inspection, VerifyingEachPassChangesNothing) {
  for (const std::string input : {"odd.ll", "fill.bc"}) {
    EXPECT_EQ(succeed("ocl2spv --verify-each -o - " + input), succeed("OCL2SPV_VERIFY_EACH=0 ocl2spv -o - " + input));
  }
}

TEST_F(Inspection, ReportsTheTimeOfThePassesThatRun) {
  const std::string whole = succeed("ocl2spv odd.ll --time-report 2>&1");
  for (const std::string stage : {"audit", "scan", "integers", "booleans", "lower"})
    EXPECT_THAT(whole, ContainsRegex("\n  " + stage + " +[0-9.]+ ms"));
  EXPECT_THAT(whole, Not(HasSubstr(" vectors ")));

  const std::string part = succeed("ocl2spv odd.ll --run-pass=integers -o even.ll --time-report 2>&1");
  EXPECT_THAT(part, HasSubstr(" integers "));
  EXPECT_THAT(part, Not(ContainsRegex(" (audit|booleans|lower) ")));
}

}  // namespace
}  // namespace ocl2spv::test
