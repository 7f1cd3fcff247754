// What the translator does to a program. The names of passes may change from one release to the next.
#pragma once

#include <ocl2spv/export.h>
#include <ocl2spv/target.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv {

struct PassInfo {
  std::string_view name;
  std::string condition;  ///< When it runs, in words.
  std::string_view guarantee;
};

/// In the order in which they run.
OCL2SPV_API std::vector<PassInfo> listPasses();

/// A workaround for a fault of some drivers.
struct QuirkInfo {
  std::string_view name;
  bool isOn = true;                  ///< For the target that was asked about.
  std::vector<std::string> drivers;  ///< Where the fault was seen, as "pocl 7.1", or is suspected, as "perhaps pocl".
  std::string_view symptom;
  std::string_view remedy;
};

/// Throws std::runtime_error if the target names a quirk that does not exist.
OCL2SPV_API std::vector<QuirkInfo> listQuirks(const Target& target = {});

}  // namespace ocl2spv
