#include <gtest/gtest.h>

#include <random>
#include <string>

#include "common/system.h"
#include "engine/cause.h"
#include "engine/escape.h"
#include "engine/expectations.h"
#include "harness/process.h"

namespace ocl2spv::conformance {
namespace {

TEST(Escape, AShellGetsAnyWordsBack) {
  std::mt19937 random(1);
  Words words = {"printf", "%s\\0", "", "$(exit 1)", "it's", "*", "~", "a\nb"};
  while (words.size() < 300) {
    std::string& word = words.emplace_back(random() % 6, ' ');
    for (char& letter : word) letter = static_cast<char>(1 + random() % (words.size() % 2 == 0 ? 126 : 255));
  }
  std::string expected;
  for (std::size_t index = 2; index < words.size(); ++index) expected += words[index] + '\0';
  const std::string line = shellLine(words);
  EXPECT_EQ(visibleLines(line), line);
  EXPECT_EQ(test::outputOf({"bash", "-c", line}), expected);
}

TEST(Escape, MarkupHoldsOnlyWhatXmlAllows) {
  EXPECT_EQ(markup("<a b=\"c\">&'é\x1b\xff\xEF\xBF\xBF"),
            R"(&lt;a b=&quot;c&quot;&gt;&amp;&apos;é\x1b\xff\xef\xbf\xbf)");
}

TEST(Cause, IgnoresWhatDiffersBetweenCases) {
  EXPECT_EQ(causeOf("a.bc: warning: w\na.bc: k.cl:3:1: error: function 'f' uses i128 at %12, 7 times [x]\n", "a.bc"),
            "function … uses i128 at …, … times [x]");
  EXPECT_EQ(causeOf("a.bc: error: kernel k calls f, which needs SPIR-V 1.3 [target-lacks-feature]", "a.bc"),
            "needs SPIR-V 1.3");
  EXPECT_EQ(causeOf("error: kernel k calls sin: the builtin sin is a sine [x]", "a.bc"), "the builtin … is a sine [x]");
  EXPECT_EQ(causeOf("error: in function f: inline assembly [x]", "a.bc"), "inline assembly [x]");
  EXPECT_EQ(causeOf("\nCan't read a.bc, it's bad\nmore", "a.bc"), "Can't read …, it's bad");
}

TEST(Expectations, MatchCaseEnvironmentAndText) {
  Expectations list;
  list.add("\xEF\xBB\xBF# a comment\r\n\r\ncorpus/a*.bc\r\nb.ll opencl1.*\r\nc.cl * two words\r\n");
  EXPECT_TRUE(list.excuses("corpus/ab.bc", "any", ""));
  EXPECT_TRUE(list.excuses("b.ll", "opencl1.2", ""));
  EXPECT_FALSE(list.excuses("b.ll", "opencl2.0", ""));
  EXPECT_TRUE(list.excuses("c.cl", "any", "just two words here"));
  EXPECT_FALSE(list.excuses("c.cl", "any", "two others"));
  EXPECT_FALSE(list.lists("#", "a"));
}

TEST(Expectations, MayHaveAnyLineEnds) {
  const std::string old = "# a comment\ra.bc\rb.bc * why\r";
  std::string wide = "\xFF\xFE";
  for (const char letter : old) wide += {letter, '\0'};
  for (const std::string& text : {old, wide}) {
    Expectations list;
    list.add(text);
    EXPECT_TRUE(list.excuses("a.bc", "any", ""));
    EXPECT_TRUE(list.excuses("b.bc", "any", "why not"));
  }
}

}  // namespace
}  // namespace ocl2spv::conformance
