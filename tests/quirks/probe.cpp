// Runs the kernels without their quirks on one driver, and prints a line for each. scripts/check-quirks calls it.
//
//   quirk_probe [--every-driver] [--time-limit SECONDS] [--ocloc PROGRAM] [QUIRK...]
//   quirk_probe --run QUIRK MODULE...
//
// The second form is the child that meets the driver, and may crash or hang.
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <span>
#include <stdexcept>

#include "case.h"
#include "harness/conditions.h"
#include "harness/paths.h"
#include "harness/process.h"

namespace ocl2spv::test::quirks {
namespace {

enum Status : std::uint8_t { kRight = 0, kWrongValue = 70, kBuildFailure, kFailedCall, kTimedOut = 124 };

Status runModules(const Case& kernel, std::span<const std::string> files) {
  Modules modules;
  for (const std::string& file : files) modules.push_back(asWords(readFile(file)));
  Status failure = kBuildFailure;
  try {
    const Program program = build(modules);
    failure = kFailedCall;
    const Words out = kernel.run(program);
    for (const std::uint32_t word : out) std::cout << word << ' ';
    std::cout << '\n';
    return out == kernel.expected() ? kRight : kWrongValue;
  } catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    return failure;
  }
}

class Survey {
 public:
  explicit Survey(std::span<const std::string> arguments) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const bool hasValue = i + 1 < arguments.size();
      if (arguments[i] == "--every-driver") {
        triesAll_ = true;
      } else if (arguments[i] == "--time-limit" && hasValue) {
        seconds_ = std::stoi(arguments[++i]);
      } else if (arguments[i] == "--ocloc" && hasValue) {
        ocloc_ = arguments[++i];
      } else if (std::ranges::count(listQuirks(), arguments[i], &QuirkInfo::name) != 0) {
        chosen_.push_back(arguments[i]);
      } else {
        throw std::runtime_error("there is no quirk or option '" + arguments[i] + "'");
      }
    }
  }

  void print() const {
    const Target target = ocloc_.empty() ? Target{.device = currentProfile()} : gpuTarget();
    std::string driver = target.device ? target.device->driver : std::string(kGpuDriver);
    if (driver.empty()) driver = "unknown";
    for (const QuirkInfo& quirk : listQuirks(target)) {
      if (!quirk.isOn && !triesAll_) continue;
      if (!chosen_.empty() && std::ranges::count(chosen_, quirk.name) == 0) continue;
      const char* claim = quirk.isOn ? "suspected" : "free";
      const std::string result = verdict(std::string(quirk.name), target);
      std::cout << std::left << std::setw(30) << quirk.name << std::setw(11) << driver << std::setw(11)
                << (wasSeenOn(quirk, driver) ? "seen" : claim) << result << '\n'
                << std::flush;
    }
  }

 private:
  [[nodiscard]] std::string verdict(const std::string& quirk, const Target& target) const {
    const Case kernel(quirk);
    if (!target.device && kernel.isLinked()) return "not tried: it needs a runtime to link";
    if (const auto lack = target.device ? kernel.lackOf(*target.device) : std::nullopt)
      return "not tried: the device lacks " + *lack;
    const std::string fault = faultOf(quirk, kernel.translate(target, false));
    if (fault.empty()) return target.device ? "not seen" : "not seen (only compiled)";
    // A failure counts as this fault only if the quirk cures it.
    const bool isCured = faultOf(quirk, kernel.translate(target, true)).empty();
    return (isCured ? "still there: " : "fails with the quirk too: ") + fault;
  }

  /// Empty if there is none. What the driver writes goes away with the folder.
  [[nodiscard]] std::string faultOf(const std::string& quirk, const Modules& modules) const {
    const TempFolder folder;
    std::vector<std::string> command = onRuntime({ownPath(), "--run", quirk});
    for (std::size_t i = 0; i < modules.size(); ++i)
      command.push_back(folder.write(std::to_string(i) + ".spv", asBytes(modules[i])));
    if (!ocloc_.empty()) command = oclocCommand(ocloc_, command.back());
    command.insert(command.begin(), {"timeout", "--kill-after=2", std::to_string(seconds_)});
    const std::string work = folder.path("work");
    std::filesystem::create_directory(work);
    const int status =
        runProcess(command, {.environment = {"TMPDIR=" + work, "POCL_CACHE_DIR=" + work}, .folder = work}).status;
    if (status == kTimedOut || status == -SIGKILL) return "hang";
    if (status < 0) return "crash";
    if (!ocloc_.empty()) return status == 0 && !std::filesystem::is_empty(work) ? "" : "build failure";
    switch (status) {
      case kRight: return "";
      case kWrongValue: return "wrong value";
      case kBuildFailure: return "build failure";
      case kFailedCall: return "failed call";
      default: return "crash";
    }
  }

  bool triesAll_ = false;
  int seconds_ = 30;
  std::string ocloc_;
  std::vector<std::string> chosen_;
};

}  // namespace
}  // namespace ocl2spv::test::quirks

int main(int argc, char** argv) {
  using namespace ocl2spv::test::quirks;
  try {
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() > 2 && arguments[0] == "--run")
      return runModules(Case(arguments[1]), std::span(arguments).subspan(2));
    Survey(arguments).print();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "quirk_probe: " << error.what() << '\n';
    return 2;
  }
}
