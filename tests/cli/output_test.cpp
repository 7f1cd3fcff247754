#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

#include "shell.h"

namespace ocl2spv::test {
namespace {

class Output : public Shell {
 protected:
  const std::string expected = succeed("ocl2spv fill.bc -o -");
};

TEST_F(Output, AnExistingFileSurvivesAFailedRun) {
  fail("echo -n old > out.spv; head -c 300 fill.bc | ocl2spv - -o out.spv", 1, {"error"});
  EXPECT_EQ(read("out.spv"), "old");
  EXPECT_THAT(files(), ElementsAre("fill.bc", "out.spv"));
}

TEST_F(Output, NeverReplacesAnInput) {
  fail("ln -s fill.bc link; ocl2spv fill.bc -o link", 1, {"fill.bc: error: the output would overwrite this input"});
  fail("ocl2spv fill.bc; ocl2spv fill.spv", 1, {"fill.spv: error:", "SPIR-V"});
  EXPECT_EQ(read("fill.spv"), expected);
}

TEST_F(Output, AWriteThatFailsHalfWayLeavesNothing) {
  write("large.ll", largeModule());
  fail("echo -n old > out.spv; ulimit -f 8; ocl2spv large.ll -o out.spv", 1, {"out.spv: error: cannot write"});
  fail("ulimit -f 8; ocl2spv large.ll -o new.spv", 1, {"new.spv: error: cannot write"});
  fail("ulimit -f 8; ocl2spv large.ll -o - >> out.spv", 1, {"<stdout>: error: cannot write"});
  EXPECT_EQ(read("out.spv"), "old");
  EXPECT_THAT(files(), ElementsAre("fill.bc", "large.ll", "out.spv"));
}

TEST_F(Output, ReplacesAFileInOneStepAndKeepsItsMode) {
  EXPECT_EQ(succeed("echo -n old > out.spv; chmod 640 out.spv; exec 3< out.spv; ocl2spv fill.bc -o out.spv; cat <&3"),
            "old");
  EXPECT_EQ(read("out.spv"), expected);
  EXPECT_EQ(succeed("umask 077; ocl2spv fill.bc -o new.spv; stat -c %a out.spv new.spv"), "640\n600\n");
  EXPECT_THAT(files(), ElementsAre("fill.bc", "new.spv", "out.spv"));
}

TEST_F(Output, FollowsSymbolicLinks) {
  succeed("mkdir sub; ln -s real.spv sub/link; ln -s sub/link top; ocl2spv fill.bc -o top");
  EXPECT_EQ(read("sub/real.spv"), expected);
  succeed("echo old > top; ocl2spv fill.bc -o top; test -L top; test -L sub/link");
  EXPECT_EQ(read("sub/real.spv"), expected);
  fail("ln -s loop loop; ocl2spv fill.bc -o loop", 1, {"Too many levels of symbolic links"});
}

TEST_F(Output, WritesToStreamsInPlace) {
  EXPECT_EQ(succeed("ocl2spv fill.bc -o /dev/stdout | cat"), expected);
  EXPECT_EQ(succeed("ocl2spv fill.bc -o /dev/fd/5 5>&1"), expected);
  EXPECT_EQ(succeed("{ echo -n '<'; ocl2spv fill.bc -o /dev/stdout; echo -n '>'; } > f; cat f"), "<" + expected + ">");
  EXPECT_EQ(succeed("mkfifo pipe; cat pipe & ocl2spv fill.bc -o pipe; wait $!; test -p pipe"), expected);
  EXPECT_EQ(succeed("ocl2spv fill.bc -o /dev/null; test -c /dev/null"), "");
}

TEST_F(Output, ReportsWhatCannotBeWritten) {
  fail("ocl2spv fill.bc -o - > /dev/full", 1, {"No space left"});
  fail("ocl2spv --help > /dev/full", 1, {"No space left"});
  fail("ocl2spv fill.bc -o - >&-", 1, {"<stdout>: error: cannot write"});
  fail("ocl2spv fill.bc -o absent/out.spv", 1, {"absent/out.spv: error:", "No such file"});
  fail("ocl2spv fill.bc -o .", 1, {"Is a directory"});
  write("large.ll", largeModule());
  fail("ocl2spv large.ll -o - | true", 1, {"Broken pipe"});
}

TEST_F(Output, WorksWithTheStandardStreamsClosed) {
  succeed("ocl2spv fill.bc <&- >&- 2>&-");
  EXPECT_EQ(read("fill.spv"), expected);
}

TEST_F(Output, ATerminalGetsTextOnly) {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  ASSERT_EQ(unlockpt(terminal), 0);
  const std::string name = ptsname(terminal);
  fail("ocl2spv fill.bc -o - > " + name, 1, {"not written to a terminal", "-S"});
  fail("ocl2spv fill.bc -o " + name, 1, {"not written to a terminal"});
  succeed("ocl2spv fill.bc --kernel clear -S -o " + name);
  close(terminal);
}

// The worker waits for its input in a pipe. `cat` ends only when no process holds the output stream any more.
TEST_F(Output, NoWorkerOutlivesAnEndedRun) {
  for (const std::string signal : {"TERM", "HUP", "KILL"}) {
    const ProcessResult result =
        run("mkfifo in.bc alive; ocl2spv in.bc > alive & run=$!; exec 4< alive 3> in.bc; kill -" + signal +
            " $run; timeout 60 cat <&4; rm in.bc alive; wait $run");
    EXPECT_GT(result.status, 128) << signal;
    EXPECT_THAT(files(), ElementsAre("fill.bc")) << signal;
  }
}

}  // namespace
}  // namespace ocl2spv::test
