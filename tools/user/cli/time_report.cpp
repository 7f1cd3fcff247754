#include "time_report.h"

#include <array>
#include <cstdio>
#include <utility>

#include "common/text.h"

namespace ocl2spv::cli {
namespace {

std::string row(const StageTime& stage, std::chrono::nanoseconds total) {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  const Milliseconds time = stage.time;
  std::array<char, 64> figures{};
  std::snprintf(figures.data(), figures.size(), "%10.3f ms %5.1f%%\n", time.count(), 100 * (time / total));
  return "  " + padded(stage.stage, 22) + figures.data();
}

}  // namespace

void TimeReport::endStage(std::string_view name) {
  const auto now = std::chrono::steady_clock::now();
  stages_.push_back({std::string(name), now - std::exchange(stageStart_, now)});
}

void TimeReport::endStages(std::span<const StageTime> stages, std::string_view rest) {
  for (const StageTime& stage : stages) {
    stages_.push_back(stage);
    stageStart_ += stage.time;
  }
  endStage(rest);
}

std::string TimeReport::text(std::string_view title) const {
  std::chrono::nanoseconds total{};
  for (const StageTime& stage : stages_) total += stage.time;
  std::string report = "Time for " + std::string(title) + "\n";
  for (const StageTime& stage : stages_) report += row(stage, total);
  return report + row({"total", total}, total);
}

}  // namespace ocl2spv::cli
