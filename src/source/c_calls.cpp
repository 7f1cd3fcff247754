#include <ocl2spv/source.h>
#include <ocl2spv/source.hpp>

#include <new>
#include <utility>

#include "capi/result.h"

namespace ocl2spv::capi {
namespace {

void take(SourceResult made, ocl2spv_result& result) {
  result.content = {.words = std::move(made.words),
                    .diagnostics = std::move(made.diagnostics),
                    .stageTimes = std::move(made.stageTimes),
                    .reflection = std::move(made.reflection)};
  result.bitcode = std::move(made.bitcode);
  result.log = std::move(made.log);
}

template <auto kStep>
ocl2spv_result* callOnSource(const ocl2spv_input* source, const char* buildOptions, const ocl2spv_input* headers,
                             std::size_t headerCount, const ocl2spv_options* options) {
  return call(options, [&](const ocl2spv_options& set, ocl2spv_result& result) {
    const Input main = inputsOf(source, 1).front();
    const Source whole{.name = main.name,
                       .text = main.bytes,
                       .buildOptions = buildOptions != nullptr ? buildOptions : "",
                       .headers = inputsOf(headers, headerCount),
                       .readsFiles = set.readsFiles};
    take(kStep(whole, set.options, set.isolation, set.cache), result);
    result.sourceName = main.name;
  });
}

}  // namespace
}  // namespace ocl2spv::capi

bool ocl2spv_options_set_reads_files(ocl2spv_options* options, bool reads) {
  if (options != nullptr) options->readsFiles = reads;
  return options != nullptr;
}

bool ocl2spv_options_set_cache(ocl2spv_options* options, const char* folder, uint64_t most_bytes) try {
  if (options == nullptr) return false;
  options->cache.reset();
  if (folder == nullptr) return true;
  options->cache = {.folder = folder, .mostBytes = most_bytes != 0 ? most_bytes : ocl2spv::Cache().mostBytes};
  return true;
} catch (const std::bad_alloc&) {
  options->ranOutOfMemory = true;
  return false;
}

ocl2spv_result* ocl2spv_build(const ocl2spv_input* source, const char* build_options, const ocl2spv_input* headers,
                              size_t header_count, const ocl2spv_options* options) {
  return ocl2spv::capi::callOnSource<ocl2spv::build>(source, build_options, headers, header_count, options);
}

ocl2spv_result* ocl2spv_precompile(const ocl2spv_input* source, const char* build_options, const ocl2spv_input* headers,
                                   size_t header_count, const ocl2spv_options* options) {
  return ocl2spv::capi::callOnSource<ocl2spv::precompile>(source, build_options, headers, header_count, options);
}

ocl2spv_result* ocl2spv_link(const ocl2spv_input* inputs, size_t input_count, bool trusted,
                             const ocl2spv_options* options) {
  using namespace ocl2spv;
  return capi::call(options, [&](const ocl2spv_options& set, ocl2spv_result& result) {
    Options chosen = set.options;
    chosen.trustInput = trusted;
    capi::take(ocl2spv::link(capi::inputsOf(inputs, input_count), chosen, set.isolation, set.cache), result);
  });
}

ocl2spv_result* ocl2spv_compile(const ocl2spv_input* source, const char* build_options, const ocl2spv_input* headers,
                                size_t header_count, const ocl2spv_options* options) {
  return ocl2spv::capi::callOnSource<ocl2spv::compile>(source, build_options, headers, header_count, options);
}

ocl2spv_input ocl2spv_result_bitcode(const ocl2spv_result* result) {
  if (result == nullptr) return {};
  return {.name = result->sourceName.c_str(), .bytes = result->bitcode.data(), .size = result->bitcode.size()};
}
