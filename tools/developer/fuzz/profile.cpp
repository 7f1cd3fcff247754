// A device profile is either refused with a reason, or survives being written and read again.
#include <ocl2spv/target.hpp>

#include "fuzzer.h"

void ocl2spv::fuzz::tryInput(std::string_view bytes) {
  const ParsedDeviceProfile parsed = parseDeviceProfile(bytes);
  require(parsed.profile ? parseDeviceProfile(toJson(*parsed.profile)).profile == parsed.profile
                         : !parsed.diagnostics.empty());
}
