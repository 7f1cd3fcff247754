#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <sstream>
#include <string>

#include "harness/paths.h"
#include "harness/process.h"

namespace ocl2spv::test {
namespace {

/// Without parameter lists and ABI tags.
std::set<std::string> globalSymbols(const std::string& library, const std::string& table) {
  std::istringstream lines(
      outputOf({"nm", table, "--extern-only", "--defined-only", "--demangle", "--just-symbols", buildPath(library)}));
  std::set<std::string> names;
  for (std::string line; std::getline(lines, line);) {
    // The symbol version, and a common symbol that AddressSanitizer adds.
    const bool isFromTools = line.starts_with("OCL2SPV_") || line == "___asan_globals_registered";
    if (!line.empty() && !isFromTools) names.insert(line.substr(0, line.find_first_of("([@")));
  }
  return names;
}

std::set<std::string> declaredFunctions(const std::string& mark = "OCL2SPV_API") {
  std::istringstream lines(outputOf({"grep", "-rhE", "^" + mark, sourcePath("include")}));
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
  EXPECT_THAT(globalSymbols("lib/libocl2spv.a", "--no-sort"), testing::ContainerEq(declaredFunctions()));
}

TEST(Exports, TheSourceLibraryHasBothApisAndItsHelpersEntry) {
  std::set<std::string> expected = declaredFunctions("OCL2SPV(_SOURCE)?_API");
  expected.insert("ocl2spv_private_serve");
  EXPECT_THAT(globalSymbols("lib/libocl2spv-source.so", "--dynamic"), testing::ContainerEq(expected));
  const std::string needed = outputOf({"readelf", "-d", buildPath("lib/libocl2spv-source.so")});
  for (const char* library : {"libclang", "libLLVM"})
    EXPECT_EQ(needed.find(library) != std::string::npos, hasSharedLlvm()) << library;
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
