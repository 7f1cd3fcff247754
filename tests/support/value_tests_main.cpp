// The main function of the tests that run kernels. It reads three variables of the environment:
//
//   OCL2SPV_TEST_DEBUG_INFO=1    Every input gets debug information.
//   OCL2SPV_TEST_BARE=1          The tests of builtins get the fallbacks even where the device has the builtin.
//   OCL2SPV_TEST_MODULES=FOLDER  Keeps each module that goes to the runtime, in place of those of the last run.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <iostream>
#include <map>
#include <span>
#include <string>

#include "harness/conditions.h"
#include "harness/files.h"

namespace ocl2spv::test {
namespace {

namespace fs = std::filesystem;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void keepModulesIn(const fs::path& folder) {
  fs::create_directories(folder);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".spv") fs::remove(entry);
  }
  conditions().onModule = [folder,
                           counts = std::map<std::string, int>()](std::span<const std::uint32_t> words) mutable {
    const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
    std::string name = test == nullptr ? "setup" : std::string(test->test_suite_name()) + "." + test->name();
    std::ranges::replace(name, '/', '.');
    writeFile(folder / (name + "." + std::to_string(++counts[name]) + ".spv"), asBytes(words));
  };
}

}  // namespace
}  // namespace ocl2spv::test

int main(int argc, char** argv) {
  using namespace ocl2spv::test;
  try {
    testing::InitGoogleMock(&argc, argv);
    if (!GTEST_FLAG_GET(list_tests)) {
      conditions().addsDebugInfo = variable("OCL2SPV_TEST_DEBUG_INFO") == "1";
      if (const std::string folder = variable("OCL2SPV_TEST_MODULES"); !folder.empty()) keepModulesIn(folder);
      conditions().isBare = variable("OCL2SPV_TEST_BARE") == "1";
      suitCurrentDevice();
    }
    return RUN_ALL_TESTS();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
