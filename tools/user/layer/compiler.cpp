#include "compiler.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <span>

#include "command.h"
#include "common/system.h"
#include "runtime.h"
#include "source/steps.h"

namespace layer {
namespace {

std::optional<ocl2spv::Cache> chosenCache() {
  const std::string_view folder = setting("OCL2SPV_LAYER_CACHE");
  return folder != "0" ? std::optional(ocl2spv::Cache{.folder = std::string(folder != "1" ? folder : "")})
                       : std::nullopt;
}

ocl2spv::isolate::SourceRequest forLibrary(const Request& request) {
  using ocl2spv::isolate::SourceStep;
  ocl2spv::isolate::SourceRequest call{
      .step = request.product == Product::Object ? SourceStep::Precompile : SourceStep::Build,
      .source = {.name = "<source>", .text = request.source, .buildOptions = request.options},
      .options = {.target = targetFor(request.device), .library = request.product == Product::Library},
      .cache = chosenCache(),
      .declaresKernels = true};
  call.options.target.maxSpirvVersion = pinnedVersion(request);
  for (const Header& header : request.headers) call.source.headers.push_back({header.name, header.text});
  for (const auto& object : request.objects.list) {
    call.step = SourceStep::Link;
    call.objects.push_back({"<program " + std::to_string(call.objects.size() + 1) + ">", object->bitcode});
  }
  return call;
}

Compilation compileInThisProcess(const Request& request) {
  ocl2spv::SourceResult result = ocl2spv::source::run(forLibrary(request));
  Compilation compilation{.bitcode = std::move(result.bitcode)};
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
  if (request.product != Product::Library || request.device.spirvVersions.empty()) return std::nullopt;
  return std::ranges::max(request.device.spirvVersions);
}

bool keepsObjects() { return setting("OCL2SPV_LAYER_COMPILER").empty() && setting("OCL2SPV_LAYER_FALLBACK") != "1"; }

Compilation compile(const Request& request) {
  const std::string stem = nextDumpStem();
  const bool hasSource = request.objects.list.empty();
  if (!stem.empty() && hasSource) {
    ocl2spv::writeFile(stem + ".cl", request.source);
    ocl2spv::writeFile(stem + ".options", request.options + "\n");
  }
  const std::string program(setting("OCL2SPV_LAYER_COMPILER"));
  Compilation result =
      program.empty() || !hasSource ? compileInThisProcess(request) : compileWithCommand(program.c_str(), request);
  if (!stem.empty() && !result.spirv.empty()) ocl2spv::writeFile(stem + ".spv", result.spirv);
  if (!stem.empty() && !result.log.empty()) ocl2spv::writeFile(stem + ".log", result.log);
  return result;
}

}  // namespace layer
