#include <ocl2spv/source.hpp>

#include <utility>

#include "isolate/errand.h"
#include "source/cache.h"
#include "source/helper.h"
#include "source/steps.h"
#include "translate/serve.h"

namespace ocl2spv {
namespace {

using isolate::SourceRequest;
using isolate::SourceStep;

SourceResult runInHelper(SourceRequest request, const Isolation& isolation) {
  if (request.cache) request.cache->folder = source::folderOf(*request.cache);  // The helper has no environment.
  SourceResult result;
  const auto encode = [&] { return isolate::encode(request); };
  const auto take = [&](std::string_view reply) {
    std::optional<SourceResult> decoded = isolate::decodeSourceResult(reply);
    if (decoded) result = std::move(*decoded);
    return decoded.has_value();
  };
  isolate::Errand errand{"ocl2spv-source-helper", encode, take};
  if (request.step != SourceStep::Link) errand.crashCause = "Clang has failed on this source";
  if (auto fault = isolate::send(errand, request.options, isolation))
    source::report(std::move(*fault), request, result);
  return result;
}

SourceResult run(const SourceRequest& request, const std::optional<Isolation>& isolation) {
  return isolation ? runInHelper(request, *isolation) : source::run(request);
}

std::optional<std::string> serveSource(std::string_view message) {
  const std::optional<SourceRequest> request = isolate::decodeSourceRequest(message);
  if (!request) return std::nullopt;
  return isolate::encode(source::run(*request));
}

}  // namespace

SourceResult build(const Source& source, const Options& options, const std::optional<Isolation>& isolation,
                   const std::optional<Cache>& cache) {
  return run({.step = SourceStep::Build, .source = source, .options = options, .cache = cache}, isolation);
}

SourceResult precompile(const Source& source, const Options& options, const std::optional<Isolation>& isolation,
                        const std::optional<Cache>& cache) {
  return run({.step = SourceStep::Precompile, .source = source, .options = options, .cache = cache}, isolation);
}

SourceResult link(std::span<const Input> inputs, const Options& options, const std::optional<Isolation>& isolation,
                  const std::optional<Cache>& cache) {
  return run({.step = SourceStep::Link, .objects = {inputs.begin(), inputs.end()}, .options = options, .cache = cache},
             isolation || options.trustInput ? isolation : Isolation());
}

SourceResult compile(const Source& source, const Options& options, const std::optional<Isolation>& isolation,
                     const std::optional<Cache>& cache) {
  return run({.step = SourceStep::Compile, .source = source, .options = options, .cache = cache}, isolation);
}

}  // namespace ocl2spv

int ocl2spv_private_serve(int argc, char** argv) { return ocl2spv::isolate::serve(argc, argv, ocl2spv::serveSource); }
