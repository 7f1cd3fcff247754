#include <ocl2spv/source.h>
#include <ocl2spv/source.hpp>

#include <utility>

#include "capi/result.h"

namespace ocl2spv::capi {
namespace {

template <auto kStep>
ocl2spv_result* callOnSource(const ocl2spv_input* source, const char* buildOptions, const ocl2spv_input* headers,
                             std::size_t headerCount, const ocl2spv_options* options) {
  return call(options, [&](const ocl2spv_options& set, ocl2spv_result& result) {
    const Input main = inputsOf(source, 1).front();
    SourceResult made = kStep({.name = main.name,
                               .text = main.bytes,
                               .buildOptions = buildOptions != nullptr ? buildOptions : "",
                               .headers = inputsOf(headers, headerCount),
                               .readsFiles = set.readsFiles},
                              set.options, set.isolation);
    result.content = {.words = std::move(made.words),
                      .diagnostics = std::move(made.diagnostics),
                      .stageTimes = std::move(made.stageTimes),
                      .reflection = std::move(made.reflection)};
    result.sourceName = main.name;
    result.bitcode = std::move(made.bitcode);
    result.log = std::move(made.log);
  });
}

}  // namespace
}  // namespace ocl2spv::capi

bool ocl2spv_options_set_reads_files(ocl2spv_options* options, bool reads) {
  if (options != nullptr) options->readsFiles = reads;
  return options != nullptr;
}

ocl2spv_result* ocl2spv_build(const ocl2spv_input* source, const char* build_options, const ocl2spv_input* headers,
                              size_t header_count, const ocl2spv_options* options) {
  return ocl2spv::capi::callOnSource<ocl2spv::build>(source, build_options, headers, header_count, options);
}

ocl2spv_result* ocl2spv_compile(const ocl2spv_input* source, const char* build_options, const ocl2spv_input* headers,
                                size_t header_count, const ocl2spv_options* options) {
  return ocl2spv::capi::callOnSource<ocl2spv::compile>(source, build_options, headers, header_count, options);
}

ocl2spv_input ocl2spv_result_bitcode(const ocl2spv_result* result) {
  if (result == nullptr) return {};
  return {.name = result->sourceName.c_str(), .bytes = result->bitcode.data(), .size = result->bitcode.size()};
}
