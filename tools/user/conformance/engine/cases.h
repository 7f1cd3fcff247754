#pragma once

#include <string>
#include <vector>

#include "engine/results.h"
#include "engine/settings.h"

namespace ocl2spv::conformance {

/// The given files, and the .bc, .ll, .cl and .clcpp files below the given folders. Throws if a folder has none.
std::vector<Case> findCases(const Words& paths);

/// Keeps every N-th case by name, so that shards cost about the same and together hold each case once.
void keepShard(std::vector<Case>& cases, const Settings& settings);

/// "cl" or "clcpp" for source, and empty for IR.
std::string sourceLanguage(const Case& subject);

/// A spelling of `path` that no program takes for an option or a response file.
std::string asOperand(const std::string& path);

}  // namespace ocl2spv::conformance
