#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <stdexcept>
#include <vector>

#include "harness/compile.h"
#include "harness/process.h"
#include "harness/runtime.h"

namespace ocl2spv::test {
namespace {

TEST(Harness, ReportsHowAChildEnded) {
  const ProcessResult result =
      runProcess({"sh", "-c", "cat; echo $HOME >&2; exit 3"}, {.input = "in", .environment = {"HOME=there"}});
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(result.out, "in");
  EXPECT_EQ(result.err, "there\n");
  EXPECT_EQ(runProcess({"sh", "-c", "kill -TERM $$"}).status, -SIGTERM);
}

TEST(Harness, CompilesWithEachClang) {
  for (const int version : {14, 19, kOwnClang}) {
    const std::string bitcode =
        compile("template <class T> T one() { return 1; } kernel void k(global int* p) { *p = one<int>(); }",
                {.version = version, .flags = "-cl-std=clc++2021"});
    EXPECT_THAT(bitcode, testing::StartsWith("BC"));
  }
  EXPECT_THROW(compile("not OpenCL"), std::runtime_error);
}

TEST(Harness, PassesEachKindOfArgument) {
  const Program program = Program::fromSource(R"(
    kernel void k(global int* out, constant int* in, int factor, local int* shared) {
      shared[get_local_id(0)] = in[get_global_id(0)] * factor;
      barrier(CLK_LOCAL_MEM_FENCE);
      out[get_global_id(0)] = shared[1 - get_local_id(0)];
    })");
  const std::vector<int> in = {1, 2, 3, 4};
  std::vector<int> out(4);
  program.run("k", {.global = {4}, .local = {2}}, {buffer(out), buffer(in), scalar(10), local(8)});
  EXPECT_THAT(out, testing::ElementsAre(20, 10, 40, 30));
  EXPECT_TRUE(Device::current().has("__opencl_c_images"));
  EXPECT_EQ(Device::current().isPocl() + Device::current().isIntel() + Device::current().isMesa() +
                Device::current().isVulkan(),
            1);
}

}  // namespace
}  // namespace ocl2spv::test
