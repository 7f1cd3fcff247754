#include <ocl2spv/isolated.hpp>

#include <new>
#include <system_error>
#include <utility>

#include "isolate/helper_path.h"
#include "isolate/helper_process.h"
#include "isolate/wire.h"

namespace ocl2spv {
namespace isolate {
namespace {

Result failure(std::span<const Input> inputs, Code code, std::string message) {
  Diagnostic diagnostic = {.code = code, .message = std::move(message)};
  for (const Input& input : inputs) diagnostic.input += (&input == inputs.data() ? "" : " + ") + input.name;
  return {.diagnostics = {std::move(diagnostic)}};
}

Result explainSilence(std::span<const Input> inputs, const Isolation& isolation, const std::string& path,
                      HelperProcess& helper) {
  if (helper.timedOut()) {
    return failure(inputs, Code::LimitExceeded,
                   "the translation passed the time limit of " + std::to_string(isolation.timeLimit.count()) + " ms");
  }
  const std::optional<process::Ending> ending = helper.finish();
  if (!ending || ending->status < 0) {
    const std::string how = ending ? "by signal " + std::to_string(-ending->status) : "without an answer";
    return failure(inputs, Code::DamagedInput, "the helper process ended " + how + "; the input is probably damaged");
  }
  if (ending->status == kExitOutOfMemory) {
    const std::string limit = " at the limit of " + std::to_string(isolation.memoryLimitBytes) + " bytes";
    return failure(inputs, Code::LimitExceeded,
                   "the translation ran out of memory" + (isolation.memoryLimitBytes != 0 ? limit : ""));
  }
  return failure(inputs, Code::InputOutput,
                 path + " ended with status " + std::to_string(ending->status) +
                     " and no answer; it must be the helper of ocl2spv " + std::string(version()));
}

Result runHelper(std::span<const Input> inputs, const Options& options, const Isolation& isolation) {
  const std::string path = isolation.helper.empty() ? installedHelper() : isolation.helper;
  HelperProcess helper(path, isolation);
  const std::string reply = helper.exchange(encode(Request{{inputs.begin(), inputs.end()}, options}));
  if (std::optional<Result> result = decodeResult(reply)) return std::move(*result);
  return explainSilence(inputs, isolation, path, helper);
}

}  // namespace
}  // namespace isolate

Result layout2::translateIsolated(std::span<const Input> inputs, const Options& options, const Isolation& isolation) {
  if (isolation.timeLimit.count() < 0)
    return isolate::failure(inputs, Code::InvalidOption, "the time limit is negative");
  try {
    return isolate::runHelper(inputs, options, isolation);
  } catch (const std::system_error& error) {
    return isolate::failure(inputs, Code::InputOutput, error.what());
  } catch (const std::bad_alloc&) {
    return isolate::failure(inputs, Code::LimitExceeded, "the translation ran out of memory");
  }
}

Result layout2::translateIsolated(const Input& input, const Options& options, const Isolation& isolation) {
  return translateIsolated({&input, 1}, options, isolation);
}

}  // namespace ocl2spv
