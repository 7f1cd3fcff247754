#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "common/text.h"

namespace ocl2spv::bench {

struct Contender {
  std::string name;
  Words command;  ///< The input follows, and then "-o OUTPUT" unless it is the floor.
  bool isFloor = false;
  bool isPeer = false;
};

struct Measurement {
  bool isValid = false;  ///< It exited with 0 and the validator took its output; otherwise nothing else is set.
  double seconds = 0;    ///< The median wall time.
  double peakKib = 0;
  std::uintmax_t outputBytes = 0;
};

struct Row {
  std::filesystem::path input;
  std::vector<Measurement> results;  ///< One for each contender.
};

/// Runs the contenders in turn, `runs` times over, so that a slow spell of the machine falls on all alike.
Row measure(const std::filesystem::path& input, const std::vector<Contender>& contenders, const Words& validator,
            int runs);

}  // namespace ocl2spv::bench
