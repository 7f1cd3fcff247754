#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "coverage.h"

namespace ocl2spv::difftest {

enum class Language : std::uint8_t { Ir, OpenClC, Mixed };

/// Programs with consecutive seeds, which share one module because building a module is what takes the time.
struct Batch {
  Language language;
  std::uint64_t firstSeed;
  std::uint64_t count;
  bool hasAllQuirks = false;
  std::string level = "-O2";  ///< Sources are compiled at this one and at -O0.
};

struct WrongValue {
  std::uint64_t seed;
  std::string description;
};

/// Runs a batch on the host and on the OpenCL runtime, leaving its files in `folder`, and returns the first wrong value
/// of each program. Throws what cannot be laid at one program's door: a refusal, an invalid module, a failed build.
std::vector<WrongValue> runBatch(const Batch& batch, const std::string& folder, Coverage& coverage);
std::vector<WrongValue> runMixedBatch(const Batch& batch, const std::string& folder, Coverage& coverage);

}  // namespace ocl2spv::difftest
