#pragma once

#include <ocl2spv/ocl2spv.hpp>

#include <chrono>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::cli {

/// The times of a job's stages, which follow each other without gaps.
class TimeReport {
 public:
  /// Ends the stage that began when the last one ended.
  void endStage(std::string_view name);
  /// Ends a call of the library, which timed its own stages. What they leave over is listed as `rest`.
  void endStages(std::span<const StageTime> stages, std::string_view rest);

  [[nodiscard]] std::string text(std::string_view title) const;

 private:
  std::chrono::steady_clock::time_point stageStart_ = std::chrono::steady_clock::now();
  std::vector<StageTime> stages_;
};

}  // namespace ocl2spv::cli
