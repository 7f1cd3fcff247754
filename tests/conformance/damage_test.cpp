#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "harness/compile.h"
#include "harness/process.h"
#include "stand_in.h"

namespace ocl2spv::test {
namespace {

using testing::HasSubstr;

const std::string kSource = R"(
  typedef struct { float4 weight; int count; } Cell;
  constant int steps[4] = {1, -1, 8, -8};
  float4 mean(global const Cell* cells, int at) {
    float4 sum = 0;
    for (int i = 0; i < cells[at].count; ++i) sum += sqrt(cells[at + steps[i & 3]].weight);
    return sum / cells[at].count;
  }
  kernel void k(global Cell* cells, write_only image2d_t image, local int* hits) {
    const int at = get_global_id(0);
    switch (atomic_inc(hits)) { case 0: printf("%d\n", at); break; case 3: cells[at] = cells[0]; }
    barrier(CLK_LOCAL_MEM_FENCE);
    write_imagef(image, (int2)(at, *hits), mean(cells, at));
  })";

// The limit on memory is left to ocl2spv itself, since a sanitizer cannot start under the tester's.
ProcessResult damage(const TempFolder& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {buildPath("bin/ocl2spv-damage"), "--memory=0", "--timeout=120", "files"});
  std::filesystem::create_directory(folder.path("tmp"));
  return runProcess(arguments, {.environment = {"TMPDIR=" + folder.path("tmp")}, .folder = folder.path()});
}

TEST(Damage, EveryCopyIsRefusedOrValid) {
  const TempFolder folder;
  folder.write("files/new.bc", compile(kSource));
  folder.write("files/debug.bc", compile(kSource, {.flags = "-O0 -g"}));
  folder.write("files/old.bc", compile(kSource, {.version = 14}));
  folder.write("files/text.ll", compile(kSource, {.flags = "-S"}));
  const ProcessResult result = damage(folder, {"--count=300"});
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_THAT(result.out, testing::AllOf(HasSubstr("  valid\n"), HasSubstr("  refused damaged-input\n")));
}

TEST(Damage, ASignalASilentRefusalAndAnInvalidModuleAreFaults) {
  const TempFolder folder;
  folder.write("files/any.bc", "four words of bytes");
  for (const std::string script : {"kill -KILL $$", "exit 1", R"(cp "$in" "$out")"}) {
    const ProcessResult result = damage(folder, {"--count=2", "--keep=kept", "--ocl2spv", standIn(folder, script)});
    EXPECT_EQ(result.status, 1) << script;
    EXPECT_THAT(result.out, HasSubstr("2 damaged copies, 2 faults")) << script;
  }
  EXPECT_NE(readFile(folder.path("kept/1-0-any.bc")), "four words of bytes");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path("tmp")));
}

TEST(Damage, KeepsCopiesInATemporaryFolderByDefault) {
  const TempFolder folder;
  folder.write("files/any.bc", "four words of bytes");
  const std::string report = damage(folder, {"--count=1", "--ocl2spv", standIn(folder, "exit 1")}).out;
  const std::string kept = report.substr(0, report.find(": "));
  EXPECT_THAT(kept, testing::StartsWith(folder.path("tmp/")));
  EXPECT_TRUE(std::filesystem::is_regular_file(kept));
}

}  // namespace
}  // namespace ocl2spv::test
