#include "process/child.h"

#include <gtest/gtest.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "process/descriptor.h"

namespace ocl2spv::process {
namespace {

int statusOf(const std::string& script, const Setup& setup = {}) {
  return Child({"/bin/bash", "-c", script}, setup).wait()->status;
}

TEST(Child, EndsWithAStatusOrASignal) {
  EXPECT_EQ(statusOf("exit 7"), 7);
  EXPECT_EQ(statusOf("kill -TERM $$"), -SIGTERM);
  Child sleeper({"sleep", "600"}, {});
  EXPECT_EQ(sleeper.end()->status, -SIGKILL);
  EXPECT_FALSE(sleeper.end());
  EXPECT_THROW(Child({"./absent"}, {}), std::system_error);
}

TEST(Child, GetsTheEnvironmentThatIsAskedFor) {
  setenv("KEPT", "old", 1);
  setenv("KEPT_NOT", "old", 1);
  EXPECT_EQ(statusOf("[[ $KEPT$KEPT_NOT == oldnew ]]", {.environment = {"KEPT_NOT=new"}}), 0);
  EXPECT_EQ(statusOf("[[ $KEPT$KEPT_NOT == new ]]", {.environment = {"KEPT_NOT=new"}, .inheritsEnvironment = false}),
            0);
}

TEST(Child, ASealedOneInheritsNoFileNoSignalAndNoPath) {
  const Descriptor leaked(dup(STDERR_FILENO));
  const std::string hasFile = "test -e /proc/self/fd/" + std::to_string(leaked.number());
  EXPECT_EQ(statusOf(hasFile), 0);
  EXPECT_EQ(statusOf(hasFile, {.isSealed = true}), 1);

  const auto before = std::signal(SIGUSR1, SIG_IGN);
  EXPECT_EQ(statusOf("kill -USR1 $$"), 0);
  EXPECT_EQ(statusOf("kill -USR1 $$", {.isSealed = true}), -SIGUSR1);
  std::signal(SIGUSR1, before);

  EXPECT_THROW(Child({"true"}, {.isSealed = true}), std::system_error);
}

TEST(Child, ALeaderTakesItsGroupWithIt) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const Descriptor reading(ends[0]);
  Child leader({"bash", "-c", "sleep 60 & echo"}, {.streams = {{STDOUT_FILENO, ends[1]}}, .leadsGroup = true});
  close(ends[1]);
  char letter = 0;
  ASSERT_EQ(read(reading.number(), &letter, 1), 1);
  leader.end();
  pollfd hangUp{.fd = reading.number()};
  EXPECT_EQ(poll(&hangUp, 1, 20'000), 1);
}

}  // namespace
}  // namespace ocl2spv::process
