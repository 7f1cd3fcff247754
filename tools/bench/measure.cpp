#include "measure.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <optional>
#include <system_error>

#include "statistics.h"

namespace ocl2spv::bench {
namespace {

struct Run {
  double seconds;
  double peakKib;
};

// Linux counts the memory of this program towards a child's peak, which is why it links no LLVM.
std::optional<Run> run(Command command) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
  }
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) != child || status != 0) return std::nullopt;
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  return Run{.seconds = time.count(), .peakKib = static_cast<double>(usage.ru_maxrss)};
}

Command joined(Command command, const Command& more) {
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

}  // namespace

Row measure(const std::filesystem::path& input, const std::vector<Contender>& contenders, const Command& validator,
            int runs) {
  const std::string output =
      std::filesystem::temp_directory_path() / ("ocl2spv-bench-" + std::to_string(getpid()) + ".spv");
  const auto translate = [&](const Contender& contender) {
    std::filesystem::remove(output);
    return run(joined(contender.command, contender.isFloor ? Command{input} : Command{input, "-o", output}));
  };

  // The run that is validated also warms the caches, and is not timed.
  Row row{.input = input};
  for (const Contender& contender : contenders) {
    Measurement& result = row.results.emplace_back();
    result.isValid = translate(contender) && (contender.isFloor || run(joined(validator, {output})));
    if (result.isValid && !contender.isFloor) result.outputBytes = std::filesystem::file_size(output);
  }
  std::vector<std::vector<double>> times(contenders.size());
  for (int round = 0; round < runs; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      Measurement& result = row.results[i];
      const std::optional<Run> timed = result.isValid ? translate(contenders[i]) : std::nullopt;
      if (!timed) {
        result = {};
        continue;
      }
      times[i].push_back(timed->seconds);
      result.seconds = median(times[i]);
      result.peakKib = std::max(result.peakKib, timed->peakKib);
    }
  }
  std::filesystem::remove(output);
  return row;
}

}  // namespace ocl2spv::bench
