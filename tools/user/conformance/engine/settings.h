#pragma once

#include <ocl2spv/target.hpp>

#include <string>
#include <vector>

#include "common/program.h"
#include "common/system.h"
#include "engine/expectations.h"

namespace ocl2spv::conformance {

struct Settings {
  std::vector<Environment> environments;  ///< Empty means Environment::Any alone.
  std::string ocl2spv = siblingProgram("ocl2spv");
  Words flags;
  Words sourceFlags;
  std::vector<Words> peers;  ///< Commands in which {in}, {out} and {env} are replaced.
  Expectations expectations;
  Words expectationFiles;
  unsigned jobs = 0;
  double timeLimit = 60;
  unsigned shard = 1;
  unsigned shards = 1;
  bool showsProgress = true;
  std::string jsonFile;
  std::string junitFile;
  std::string htmlFile;
};

/// The options that every sweep takes, which write to `settings`, and then `more`.
Usage sweepUsage(std::string_view synopsis, Settings& settings, const OptionTable& more);

}  // namespace ocl2spv::conformance
