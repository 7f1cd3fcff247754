#pragma once

#include <cstdint>
#include <string>

namespace ocl2spv::difftest {

/// What the device does with sub-groups.
struct GroupAbilities {
  bool hasOneSubGroup = true;  ///< A work-group of eight is a single sub-group.
};

/// C++ for OpenCL that defines `p<seed>::run(Item&)`, in the words of the frames in mixed_batch.cpp. It has no data
/// race, and each barrier and group function is reached by all work-items that have not trapped.
std::string randomMixed(std::uint64_t seed, const GroupAbilities& abilities);

}  // namespace ocl2spv::difftest
