#include <ocl2spv/isolated.hpp>

#include <new>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "isolate/errand.h"
#include "isolate/helper_path.h"
#include "isolate/helper_process.h"
#include "isolate/wire.h"

namespace ocl2spv {
namespace isolate {
namespace {

Diagnostic failure(Code code, std::string message) { return {.code = code, .message = std::move(message)}; }

Diagnostic explainSilence(const Errand& errand, const Isolation& isolation, const std::string& path,
                          HelperProcess& helper) {
  if (helper.timedOut()) {
    return failure(Code::LimitExceeded,
                   "the translation passed the time limit of " + std::to_string(isolation.timeLimit.count()) + " ms");
  }
  const std::optional<process::Ending> ending = helper.finish();
  if (!ending || ending->status < 0) {
    const std::string how = ending ? "by signal " + std::to_string(-ending->status) : "without an answer";
    return failure(Code::DamagedInput, "the helper process ended " + how + "; " + std::string(errand.crashCause));
  }
  if (ending->status == kExitOutOfMemory) {
    const std::string limit = " at the limit of " + std::to_string(isolation.memoryLimitBytes) + " bytes";
    return failure(Code::LimitExceeded,
                   "the translation ran out of memory" + (isolation.memoryLimitBytes != 0 ? limit : ""));
  }
  return failure(Code::InputOutput, path + " ended with status " + std::to_string(ending->status) +
                                        " and no answer; it must be the helper of ocl2spv " + std::string(version()) +
                                        ", " + std::string(errand.installedName));
}

}  // namespace

std::optional<Diagnostic> send(const Errand& errand, const Options& options, const Isolation& isolation) {
  if (isolation.timeLimit.count() < 0) return failure(Code::InvalidOption, "the time limit is negative");
  try {
    const std::string path = isolation.helper.empty() ? installedHelper(errand.installedName) : isolation.helper;
    HelperProcess helper(
        {path, std::to_string(isolation.timeLimit.count()), std::to_string(isolation.memoryLimitBytes)}, isolation);
    if (errand.takeReply(helper.exchange(errand.request(), options))) return std::nullopt;
    return explainSilence(errand, isolation, path, helper);
  } catch (const Cancelled& reason) {
    return failure(Code::Cancelled, reason.what());
  } catch (const std::system_error& error) {
    return failure(Code::InputOutput, error.what());
  } catch (const std::bad_alloc&) {
    return failure(Code::LimitExceeded, "the translation ran out of memory");
  }
}

}  // namespace isolate

Result translateIsolated(std::span<const Input> inputs, const Options& options, const Isolation& isolation) {
  std::optional<Result> result;
  const auto request = [&] { return isolate::encode(isolate::Request{{inputs.begin(), inputs.end()}, options}); };
  const auto take = [&](std::string_view reply) { return (result = isolate::decodeResult(reply)).has_value(); };
  std::optional<Diagnostic> fault = isolate::send({"ocl2spv-helper", request, take}, options, isolation);
  if (!fault) return std::move(result).value_or(Result());
  for (const Input& input : inputs) fault->input += (&input == inputs.data() ? "" : " + ") + input.name;
  return {.diagnostics = {std::move(*fault)}};
}

Result translateIsolated(const Input& input, const Options& options, const Isolation& isolation) {
  return translateIsolated({&input, 1}, options, isolation);
}

}  // namespace ocl2spv
