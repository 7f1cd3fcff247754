#include "measure.h"

#include <unistd.h>

#include <optional>

#include "common/system.h"
#include "process/child.h"
#include "statistics.h"

namespace ocl2spv::bench {
namespace {

// Linux counts the memory of this program towards a child's peak, which is why it links no LLVM.
Measurement run(Words command, const Words& operands) {
  command.insert(command.end(), operands.begin(), operands.end());
  std::optional<process::Ending> ending;
  const process::Setup silent = {.streams = {{STDOUT_FILENO}, {STDERR_FILENO}}};
  const double milliseconds = timed([&] { ending = process::Child(command, silent).wait(); });
  if (!ending || ending->status != 0) return {};
  return {.isValid = true, .seconds = milliseconds / 1000, .peakKib = static_cast<double>(ending->peakKib)};
}

}  // namespace

Row measure(const std::filesystem::path& input, const std::vector<Contender>& contenders, const Words& validator,
            int runs) {
  const Scratch scratch;
  const std::string output = scratch.file("out.spv");
  const auto translate = [&](const Contender& contender) {
    std::filesystem::remove(output);
    return run(contender.command, contender.isFloor ? Words{input} : Words{input, "-o", output});
  };

  // The run that is validated also warms the caches, and is not timed.
  Row row{.input = input};
  for (const Contender& contender : contenders) {
    Measurement& result = row.results.emplace_back();
    result.isValid = translate(contender).isValid && (contender.isFloor || run(validator, {output}).isValid);
    if (result.isValid && !contender.isFloor) result.outputBytes = std::filesystem::file_size(output);
  }
  std::vector<std::vector<double>> times(contenders.size());
  for (int round = 0; round < runs; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      Measurement& result = row.results[i];
      const Measurement once = result.isValid ? translate(contenders[i]) : Measurement();
      if (!once.isValid) {
        result = {};
        continue;
      }
      times[i].push_back(once.seconds);
      result.seconds = median(times[i]);
      result.peakKib = std::max(result.peakKib, once.peakKib);
    }
  }
  return row;
}

}  // namespace ocl2spv::bench
