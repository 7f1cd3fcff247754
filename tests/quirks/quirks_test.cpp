// Each quirk has a kernel that it changes and that is right with it. scripts/check-quirks runs them without.
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "case.h"
#include "harness/conditions.h"
#include "harness/paths.h"
#include "harness/process.h"
#include "ledger/pages.h"

namespace ocl2spv::test::quirks {
namespace {

TEST(Table, EachRowHasAFileAndEachFileARow) {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(sourcePath(kKernelFolder)))
    files.push_back(entry.path().stem());
  std::vector<std::string> rows;
  for (const QuirkInfo& quirk : listQuirks()) rows.emplace_back(quirk.name);
  EXPECT_THAT(files, testing::UnorderedElementsAreArray(rows));
}

TEST(Table, ThePageIsCurrent) {
  const std::string path = "docs/reference/runtime-faults.md";
  const std::string head = "| Quirk | Seen on | Fault | What ocl2spv does |\n| --- | --- | --- | --- |\n";
  std::string rows;
  for (const QuirkInfo& quirk : listQuirks()) {
    std::string drivers;
    for (const std::string& driver : quirk.drivers) drivers += (drivers.empty() ? "" : ", ") + driver;
    rows.append("| `").append(quirk.name).append("` | ").append(drivers).append(" | ").append(quirk.symptom);
    rows.append(" | ").append(quirk.remedy).append(" |\n");
  }
  std::string page = readFile(sourcePath(path));
  const std::size_t start = page.find(head);
  ASSERT_NE(start, std::string::npos);
  expectPage(path, page.replace(start, page.find("\n\n", start) + 1 - start, head + rows));
}

Modules changedModules(const Case& kernel, const Target& target) {
  Modules modules = kernel.translate(target, true);
  EXPECT_TRUE(modules != kernel.translate(target, false)) << "the quirk changes nothing";
  return modules;
}

// Nothing runs what ocloc compiles, so Intel's CPU runtime checks the values of its rows.
TEST(Runtime, EachQuirkChangesItsKernelAndGivesTheRightValues) {
  const DeviceProfile& device = currentProfile();
  int count = 0;
  for (const QuirkInfo& quirk : listQuirks()) {
    if (!wasSeenOn(quirk, device.driver) && !(device.driver == "intel-cpu" && wasSeenOn(quirk, kGpuDriver))) continue;
    SCOPED_TRACE(quirk.name);
    const Case kernel(quirk.name);
    EXPECT_THAT(kernel.expected(), testing::Not(testing::IsEmpty()));
    EXPECT_NO_THROW(EXPECT_EQ(kernel.run(build(changedModules(kernel, {.device = device}))), kernel.expected()));
    ++count;
  }
  EXPECT_NE(count, 0) << "no row names the driver '" << device.driver << "'";
}

TEST(Ocloc, EachQuirkChangesItsKernelWhichThenCompiles) {
  const char* ocloc = std::getenv("OCL2SPV_OCLOC");
  if (ocloc == nullptr) GTEST_SKIP() << "OCL2SPV_OCLOC is not set";
  for (const QuirkInfo& quirk : listQuirks()) {
    if (!wasSeenOn(quirk, kGpuDriver)) continue;
    SCOPED_TRACE(quirk.name);
    const TempFolder input;
    const TempFolder output;
    const std::string module = input.write("k.spv", asBytes(changedModules(Case(quirk.name), gpuTarget()).front()));
    const ProcessResult result = runProcess(oclocCommand(ocloc, module), {.folder = output.path()});
    EXPECT_EQ(result.status, 0) << result.out << result.err;
    EXPECT_FALSE(std::filesystem::is_empty(output.path()));
  }
}

}  // namespace
}  // namespace ocl2spv::test::quirks
