#include "compiler.h"

#include <ocl2spv/source.hpp>

#include <algorithm>
#include <cstdlib>
#include <span>

#include "command.h"

namespace layer {

std::optional<ocl2spv::SpirvVersion> pinnedVersion(const Request& request) {
  if (!request.forLinking || request.device.spirvVersions.empty()) return std::nullopt;
  return std::ranges::max(request.device.spirvVersions);
}

Compilation compile(const Request& request) {
  const char* program = std::getenv("OCL2SPV_LAYER_COMPILER");
  if (program != nullptr && *program != '\0') return compileWithCommand(program, request);

  ocl2spv::Source source{.name = "<source>", .text = request.source, .buildOptions = request.options};
  for (const Header& header : request.headers) source.headers.push_back({header.name, header.text});
  const ocl2spv::SourceResult result = ocl2spv::build(
      source,
      {.target = {.maxSpirvVersion = pinnedVersion(request), .device = request.device}, .library = request.forLinking});
  const auto isBadOption = [](const ocl2spv::Diagnostic& one) {
    return one.severity == ocl2spv::Severity::Error && one.code == ocl2spv::Code::InvalidOption;
  };
  return {.spirv = {reinterpret_cast<const char*>(result.words.data()), std::span(result.words).size_bytes()},
          .log = result.log,
          .hasBadOptions = std::ranges::any_of(result.diagnostics, isBadOption)};
}

}  // namespace layer
