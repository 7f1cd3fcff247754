#pragma once

#include "common/options.h"

namespace ocl2spv::inline common {

struct Usage {
  std::string_view synopsis;
  OptionTable options;                                ///< An empty value is refused for all of them.
  std::string (*escape)(std::string_view) = nullptr;  ///< For errors that may quote an input.
};

/// A whole main(): applies the options, gives the other arguments to `run`, answers --help, and reports what is thrown.
/// The exit status is 0 if `run` returns true, 1 if it returns false, and 2 if it could not be done.
int runProgram(int argc, char** argv, Usage usage, const std::function<bool(const Words&)>& run);

}  // namespace ocl2spv::inline common
