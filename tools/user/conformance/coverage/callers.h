#pragma once

#include <filesystem>
#include <vector>

#include "coverage/header.h"
#include "engine/results.h"

namespace ocl2spv::conformance {

/// Writes FOLDER/DIALECT/NAME.bc for each name among the overloads: a library with one caller for each overload.
std::vector<Case> writeCallers(const Dialect& dialect, const std::vector<Overload>& overloads,
                               const std::filesystem::path& folder);

/// Writes one case for each overload of such a file, named after the overload.
std::vector<Case> splitByOverload(const Case& callers);

}  // namespace ocl2spv::conformance
