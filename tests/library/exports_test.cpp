#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <sstream>
#include <string>
#include <string_view>

#include "harness/paths.h"
#include "harness/process.h"

namespace ocl2spv::test {
namespace {

constexpr std::string_view kVersioned = "ocl2spv::layout3::";

/// Without parameter lists, ABI tags and the inline namespace.
std::set<std::string> globalSymbols(const std::string& library, const std::string& table) {
  std::istringstream lines(
      outputOf({"nm", table, "--defined-only", "--demangle", "--just-symbols", buildPath(library)}));
  std::set<std::string> names;
  for (std::string line; std::getline(lines, line);) {
    // The symbol version, and a common symbol that AddressSanitizer adds.
    const bool isFromTools = line.starts_with("OCL2SPV_") || line == "___asan_globals_registered";
    if (line.starts_with(kVersioned)) line.replace(0, kVersioned.size(), "ocl2spv::");
    if (!line.empty() && !isFromTools) names.insert(line.substr(0, line.find_first_of("([@")));
  }
  return names;
}

std::set<std::string> declaredFunctions(const std::string& mark = "OCL2SPV_API",
                                        const std::string& folder = "include") {
  std::istringstream lines(outputOf({"grep", "-rhE", "^" + mark, sourcePath(folder)}));
  std::set<std::string> names;
  for (std::string line; std::getline(lines, line);) {
    line.resize(line.find('('));
    const std::string name = line.substr(line.find_last_of(" *&") + 1);
    names.insert(name.starts_with("ocl2spv_") ? name : "ocl2spv::" + name);
  }
  return names;
}

TEST(Exports, TheSharedLibraryHasTheApiAndNothingElse) {
  EXPECT_THAT(globalSymbols("lib/libocl2spv.so", "--dynamic"), testing::ContainerEq(declaredFunctions()));
}

TEST(Exports, TheStaticLibraryHasTheApiAndNothingElse) {
  EXPECT_THAT(globalSymbols("lib/libocl2spv.a", "--extern-only"), testing::ContainerEq(declaredFunctions()));
}

TEST(Exports, TheSourceLibraryHasBothApisAndItsHelpersEntry) {
  std::set<std::string> expected = declaredFunctions("OCL2SPV(_SOURCE)?_API");
  expected.insert("ocl2spv_private_serve");
  EXPECT_THAT(globalSymbols("lib/libocl2spv-source.so", "--dynamic"), testing::ContainerEq(expected));
  EXPECT_THAT(outputOf({"readelf", "-d", buildPath("lib/libocl2spv-source.so")}),
              testing::Not(testing::ContainsRegex("libclang|libLLVM")));
}

TEST(Exports, AReleasedCBinaryFindsItsLibraryAndSymbols) {
  const std::string library = buildPath("lib/libocl2spv.so");
  EXPECT_THAT(outputOf({"readelf", "-d", library}), testing::HasSubstr("soname: [libocl2spv.so.0.1]"));
  const std::string symbols = outputOf({"nm", "--dynamic", "--defined-only", library});
  const std::set<std::string> released = declaredFunctions("OCL2SPV_API", "tests/library/released");
  EXPECT_GT(released.size(), 25);
  for (const std::string& name : released) EXPECT_THAT(symbols, testing::HasSubstr(" " + name + "@@OCL2SPV_0\n"));
}

// A binary that knows an earlier layout would leave the newer fields undefined.
TEST(Exports, NothingTakesAGrownStructUnderAnEarlierSymbol) {
  const std::string symbols =
      outputOf({"nm", "--dynamic", "--defined-only", "--demangle", buildPath("lib/libocl2spv.so")});
  std::istringstream lines(symbols);
  int count = 0;
  for (std::string line; std::getline(lines, line);) {
    if (!testing::Value(line, testing::ContainsRegex("Options|Target|Reflection|Device"))) continue;
    EXPECT_THAT(line, testing::HasSubstr(kVersioned));
    ++count;
  }
  EXPECT_GE(count, 10);
}

TEST(Exports, TheCHeaderIsC99) {
  const ProcessResult result =
      runProcess({"clang-22", "-std=c99", "-Weverything", "-Wno-padded", "-Wno-reserved-identifier", "-fsyntax-only",
                  "-I", sourcePath("include"), "-x", "c", "-"},
                 {.input = "#include <ocl2spv/source.h>\n"});
  EXPECT_EQ(result.err, "");
}

}  // namespace
}  // namespace ocl2spv::test
