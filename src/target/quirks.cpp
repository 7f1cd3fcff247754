#include "target/quirks.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/VersionTuple.h>
#include <ocl2spv/passes.hpp>

#include "support/refusal.h"
#include "target/vulkan.h"

namespace ocl2spv {
namespace {

/// Of "25.0.7-2", 25.0. Empty if the text does not start with a number.
llvm::VersionTuple releaseIn(llvm::StringRef text) {
  unsigned major = 0;
  unsigned minor = 0;
  if (!text.consumeInteger(10, major) && text.consume_front(".")) text.consumeInteger(10, minor);
  return llvm::VersionTuple(major, minor);
}

/// 0 for a driver that is not named, not known, or older than the one that is tested.
unsigned knownDriverOf(const DeviceProfile& device) {
  const auto* known = std::ranges::find(target::kDrivers, device.driver, &target::DriverFacts::name);
  if (known == target::kDrivers.end()) return 0;
  const bool isOlder = !device.driverVersion.empty() && releaseIn(device.driverVersion) < releaseIn(known->version);
  return isOlder ? 0 : 1U << (known - target::kDrivers.begin());
}

}  // namespace

target::Quirks target::quirksOf(const Target& target) {
  const unsigned driver = target.device ? knownDriverOf(*target.device) : 0;
  Quirks quirks;
  for (const auto [row, quirk] : llvm::enumerate(kQuirks))
    quirks[row] = driver == 0 || ((quirk.seenOn | quirk.suspects) & driver) != 0;
  // The rows are about OpenCL's drivers. For Vulkan, one of their remedies spares the host nearly all relocations.
  if (isForVulkan(target)) quirks = Quirks().set(Quirk("initialiser-addresses").row);
  for (const auto& [name, isOn] : target.quirks) {
    const auto* row = std::ranges::find(kQuirks, name, &QuirkFacts::name);
    if (row != kQuirks.end()) {
      quirks[row - kQuirks.begin()] = isOn;
    } else if (name == "all") {
      quirks = isOn ? ~Quirks() : Quirks();
    } else {
      throw Refusal(Code::InvalidOption, "there is no quirk '" + name + "'; --list-quirks shows the names");
    }
  }
  return quirks;
}

std::vector<QuirkInfo> listQuirks(const Target& target) {
  const target::Quirks quirks = target::quirksOf(target);
  std::vector<QuirkInfo> list;
  for (const auto [row, quirk] : llvm::enumerate(target::kQuirks)) {
    QuirkInfo& info = list.emplace_back(QuirkInfo{quirk.name, quirks[row], {}, quirk.symptom, quirk.remedy});
    for (const auto [bit, driver] : llvm::enumerate(target::kDrivers)) {
      if ((quirk.seenOn >> bit & 1) != 0) info.drivers.push_back(llvm::join_items(' ', driver.name, driver.version));
      if ((quirk.suspects >> bit & 1) != 0) info.drivers.push_back("perhaps " + std::string(driver.name));
    }
  }
  return list;
}

}  // namespace ocl2spv
