#pragma once

#include <string>
#include <string_view>

#include "engine/results.h"
#include "engine/settings.h"

namespace ocl2spv::conformance {

/// Prints the failures by cause and the totals, and writes the files that the settings ask for.
void report(const Results& results, const Settings& settings);

std::string toJson(const Results& results);
std::string toJunit(const Results& results);
std::string toHtml(const Results& results);

std::string_view heading(Standing standing);

/// Throws UsageError if a report would overwrite a case or a list of expected failures.
void checkReportFiles(const std::vector<Case>& cases, const Settings& settings);

}  // namespace ocl2spv::conformance
