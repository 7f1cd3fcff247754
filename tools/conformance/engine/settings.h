#pragma once

#include <ocl2spv/target.hpp>

#include <string>
#include <vector>

#include "engine/arguments.h"
#include "engine/expectations.h"
#include "engine/system.h"

namespace ocl2spv::conformance {

struct Settings {
  std::vector<Environment> environments;  ///< Empty means Environment::Any alone.
  std::string ocl2spv = siblingProgram("ocl2spv");
  Words flags;
  Words sourceFlags;
  std::vector<Words> peers;  ///< Commands in which {in}, {out} and {env} are replaced.
  Expectations expectations;
  unsigned jobs = 0;
  double timeLimit = 60;
  unsigned shard = 1;
  unsigned shards = 1;
  bool showsProgress = true;
  std::string jsonFile;
  std::string junitFile;
  std::string htmlFile;
};

/// The options that every sweep takes. They write to `settings`.
std::vector<Flag> sweepFlags(Settings& settings);

}  // namespace ocl2spv::conformance
