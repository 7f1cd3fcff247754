#include "ledger/ledger.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <sstream>
#include <utility>

#include "harness/conditions.h"
#include "harness/paths.h"
#include "harness/runtime.h"
#include "ledger/entries.h"
#include "ledger/rows.h"

namespace ocl2spv::test::ledger {
namespace {

struct Swap {
  RowId row;
  std::size_t attempt = 0;
};

Swap requestedSwap() {
  Swap swap;
  if (const char* request = std::getenv(kSwapVariable))
    std::istringstream(request) >> swap.row.name >> swap.row.index >> swap.attempt;
  return swap;
}

class Recorder : public testing::EmptyTestEventListener {
 public:
  static Recorder& instance() {
    static Recorder* const recorder = [] {
      auto* made = new Recorder;  // GoogleTest owns its listeners.
      testing::UnitTest::GetInstance()->listeners().Append(made);
      return made;
    }();
    return *recorder;
  }

  std::string enter(std::string ir, std::string_view verdict) {
    if (const Swap swap = requestedSwap(); !swap.row.name.empty()) return swapRow(ir, swap.row, swap.attempt);
    for (Entry& entry : calledRows(ir)) {
      entry.verdict = verdict;
      entries_.push_back(std::move(entry));
    }
    return ir;
  }

  std::string_view useRuntime() {
    if (Device::current().isVulkan()) return runtime_ = "vulkan";
    if (Device::current().isMesa()) return runtime_ = "mesa";
    return runtime_ = Device::current().isPocl() ? "pocl" : "intel";
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    if (entries_.empty()) return;
    Sheet sheet{.program = ownPath(),
                .test = std::string(test.test_suite_name()) + "." + test.name(),
                .runtime = runtime_,
                .milliseconds = static_cast<std::size_t>(test.result()->elapsed_time()),
                .entries = std::exchange(entries_, {})};
    for (const std::string name : {"OCL_ICD_VENDORS", "LD_LIBRARY_PATH", "POCL_CACHE_DIR", "MESA_SHADER_CACHE_DIR",
                                   "OCL2SPV_LAUNCHER", "ASAN_OPTIONS"}) {
      if (const char* value = std::getenv(name.c_str())) sheet.environment.push_back(name + "=" + value);
    }
    if (test.result()->Failed()) sheet.entries.clear();
    write(sheet);
  }

 private:
  std::string runtime_;
  std::vector<Entry> entries_;
};

}  // namespace

std::string run(std::string ir) {
  if (conditions().isBare) return ir;
  Recorder& recorder = Recorder::instance();
  return recorder.enter(std::move(ir), recorder.useRuntime());
}

std::string inspected(std::string ir, std::string_view reason) {
  return Recorder::instance().enter(std::move(ir), reason);
}

std::string swappedName() { return requestedSwap().row.name; }

}  // namespace ocl2spv::test::ledger
