// Checks for a process that lives long. Each takes the number of cases, and what runs one and tells its outcome.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace ocl2spv::test {

using RunCase = std::function<std::string(std::size_t)>;

void expectSameFromEightThreads(std::size_t cases, const RunCase& run);

/// Skips the test where a sanitizer looks for leaks itself.
void expectNoGrowth(std::size_t runs, std::size_t cases, const RunCase& run);

}  // namespace ocl2spv::test
