// The bytes between the library and its helper process. Both come from one build, so values go in the machine's own
// form. The reader checks every length and trusts nothing, as the helper may have been damaged by its input.
#pragma once

#include <ocl2spv/ocl2spv.hpp>
#include <ocl2spv/source.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocl2spv::isolate {

/// Exit statuses of the helper.
inline constexpr int kExitBadRequest = 70;
inline constexpr int kExitOutOfMemory = 71;
inline constexpr int kExitOutOfTime = 72;

struct Request {
  std::vector<Input> inputs;
  Options options;
};

enum class SourceStep : std::uint8_t { Build, Precompile, Link, Compile };

struct SourceRequest {
  SourceStep step = SourceStep::Build;
  Source source;
  std::vector<Input> objects;  ///< What a link has in place of a source.
  Options options;
  std::optional<Cache> cache;
  /// Beside a module, the result's bitcode is to declare its kernels, with all that the source says about them.
  bool declaresKernels = false;
};

// A message starts with its length, so that its end is known even while a fork of the host holds the socket open.
std::string encode(const Request& request);
std::string encode(const Result& result);
std::string encode(const SourceRequest& request);
std::string encode(const SourceResult& result);
bool isComplete(std::string_view message);

/// Unset for a malformed message, or one from another release. The inputs point into `message`.
std::optional<Request> decodeRequest(std::string_view message);
std::optional<Result> decodeResult(std::string_view message);
std::optional<SourceRequest> decodeSourceRequest(std::string_view message);
std::optional<SourceResult> decodeSourceResult(std::string_view message);

}  // namespace ocl2spv::isolate
