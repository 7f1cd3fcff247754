#include "compiler.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <span>

#include "command.h"
#include "common/system.h"
#include "runtime.h"
#include "source/bitcode.h"

namespace layer {
namespace {

Compilation compileInThisProcess(const Request& request) {
  ocl2spv::Source source{.name = "<source>", .text = request.source, .buildOptions = request.options};
  for (const Header& header : request.headers) source.headers.push_back({header.name, header.text});
  Compilation compilation;
  const ocl2spv::SourceResult result = ocl2spv::source::buildWithBitcode(
      source,
      {.target = {.maxSpirvVersion = pinnedVersion(request), .device = request.device}, .library = request.forLinking},
      compilation.bitcode);
  compilation.spirv = {reinterpret_cast<const char*>(result.words.data()), std::span(result.words).size_bytes()};
  compilation.log = result.log;
  compilation.hasBadOptions = std::ranges::any_of(result.diagnostics, [](const ocl2spv::Diagnostic& one) {
    return one.severity == ocl2spv::Severity::Error && one.code == ocl2spv::Code::InvalidOption;
  });
  return compilation;
}

/// The start of the paths of one program's copies; empty if none are wanted.
std::string nextDumpStem() {
  static std::atomic<unsigned> count;
  const std::filesystem::path folder = setting("OCL2SPV_LAYER_DUMP");
  if (folder.empty()) return "";
  std::filesystem::create_directories(folder);
  return folder / (std::to_string(getpid()) + "-" + std::to_string(++count));
}

}  // namespace

std::optional<ocl2spv::SpirvVersion> pinnedVersion(const Request& request) {
  if (!request.forLinking || request.device.spirvVersions.empty()) return std::nullopt;
  return std::ranges::max(request.device.spirvVersions);
}

Compilation compile(const Request& request) {
  const std::string stem = nextDumpStem();
  if (!stem.empty()) {
    ocl2spv::writeFile(stem + ".cl", request.source);
    ocl2spv::writeFile(stem + ".options", request.options + "\n");
  }
  const std::string program(setting("OCL2SPV_LAYER_COMPILER"));
  Compilation result = program.empty() ? compileInThisProcess(request) : compileWithCommand(program.c_str(), request);
  if (!stem.empty() && !result.spirv.empty()) ocl2spv::writeFile(stem + ".spv", result.spirv);
  if (!stem.empty() && !result.log.empty()) ocl2spv::writeFile(stem + ".log", result.log);
  return result;
}

}  // namespace layer
