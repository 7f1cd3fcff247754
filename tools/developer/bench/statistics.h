#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <vector>

#include "common/text.h"

namespace ocl2spv::bench {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// The wall time of `work`, in milliseconds.
template <typename Work>
double timed(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return Milliseconds(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

inline double geometricMean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

/// Starts a Markdown table with a column of names, and then these columns of figures.
inline void printHead(const char* names, const Words& figures) {
  std::printf("| %s |", names);
  for (const std::string& title : figures) std::printf(" %s |", title.c_str());
  std::printf("\n| --- |");
  for (std::size_t i = 0; i < figures.size(); ++i) std::printf(" ---: |");
  std::printf("\n");
}

}  // namespace ocl2spv::bench
