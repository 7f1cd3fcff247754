#include "capi/result.h"

#include <algorithm>
#include <cstdint>
#include <exception>
#include <memory>

namespace ocl2spv::capi {
namespace {

std::string logOf(const std::vector<Diagnostic>& diagnostics) {
  std::string log;
  for (const Diagnostic& diagnostic : diagnostics) log += format(diagnostic) + "\n";
  return log;
}

void makeViews(ocl2spv_result& result) {
  for (const Diagnostic& diagnostic : result.content.diagnostics)
    result.diagnostics.push_back(result.views.of(diagnostic));
  for (const auto& [stage, time] : result.content.stageTimes)
    result.stageTimes.push_back({.stage = stage.c_str(), .nanoseconds = static_cast<std::uint64_t>(time.count())});
  if (result.content.reflection) result.reflection = result.views.of(*result.content.reflection);
}

}  // namespace

bool isSound(const std::vector<Diagnostic>& diagnostics) {
  return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) == 0;
}

ocl2spv_result* call(const ocl2spv_options* given,
                     llvm::function_ref<void(const ocl2spv_options&, ocl2spv_result&)> work) noexcept {
  try {
    const ocl2spv_options defaults;
    const ocl2spv_options& options = given != nullptr ? *given : defaults;
    if (options.ranOutOfMemory) return nullptr;
    auto result = std::make_unique<ocl2spv_result>();
    std::vector<Diagnostic>& diagnostics = result->content.diagnostics;
    try {
      if (isSound(options.diagnostics)) work(options, *result);
    } catch (const Refusal& refusal) {
      diagnostics.push_back({.code = refusal.code(), .message = refusal.what()});
    }
    result->log = logOf(options.diagnostics) + (result->log.empty() ? logOf(diagnostics) : result->log);
    diagnostics.insert(diagnostics.begin(), options.diagnostics.begin(), options.diagnostics.end());
    makeViews(*result);
    return result.release();
  } catch (const std::exception&) {
    return nullptr;
  }
}

std::vector<Input> inputsOf(const ocl2spv_input* inputs, std::size_t count) {
  std::vector<Input> converted;
  for (const ocl2spv_input& input : checkedArray(inputs, count, "the inputs")) {
    const auto bytes = checkedArray(static_cast<const char*>(input.bytes), input.size, "an input's bytes");
    converted.push_back({.name = input.name != nullptr ? input.name : "", .bytes = {bytes.data(), bytes.size()}});
  }
  return converted;
}

}  // namespace ocl2spv::capi
