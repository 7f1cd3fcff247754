#include <llvm/ADT/StringRef.h>
#include <ocl2spv/source.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <new>
#include <utility>

#include "dialect/build_options.h"
#include "dialect/clang_defaults.h"
#include "frontend/frontend.h"
#include "isolate/errand.h"
#include "isolate/wire.h"
#include "source/bitcode.h"
#include "source/helper.h"
#include "support/budget.h"
#include "support/refusal.h"
#include "support/stack.h"
#include "translate/serve.h"

namespace ocl2spv {
namespace {

std::string nameOf(const Source& source) { return source.name.empty() ? "source.cl" : source.name; }

std::string inMemory(const std::string& name) {
  return name.starts_with('/') ? name : std::string(frontend::kMemoryFolder) + name;
}

bool isSameFile(const std::string& first, const std::string& second) {
  return std::filesystem::path(first).lexically_normal() == std::filesystem::path(second).lexically_normal();
}

/// The call's headers come first, and the folder of the source's name and the current one last.
void addSearchPath(const Source& source, std::vector<std::string>& given) {
  for (std::size_t i = 1; i < given.size(); ++i) {
    const auto isNamed = [&](const Input& header) { return isSameFile(header.name, given[i]); };
    if ((given[i - 1] == "-include" || given[i - 1] == "-imacros") && std::ranges::any_of(source.headers, isNamed))
      given[i] = inMemory(given[i]);
  }
  const std::string memory(frontend::kMemoryFolder);
  given.insert(given.begin(), {"-iquote", memory, "-I", memory});
  if (!source.readsFiles) {
    given.emplace_back("-fdebug-compilation-dir=.");
    return;
  }
  const std::filesystem::path folder = std::filesystem::path(source.name).parent_path();
  if (!folder.empty()) given.insert(given.end(), {"-iquote", "." / folder});
  given.insert(given.end(), {"-idirafter", "."});  // After the built-in headers too.
}

bool isCxx(const Source& source, const std::vector<std::string>& given) {
  const auto last = std::find_if(given.rbegin(), given.rend(), [](auto& word) { return word.starts_with("-cl-std="); });
  return last != given.rend() ? last->find("++") != std::string::npos
                              : llvm::StringRef(source.name).ends_with_insensitive(".clcpp");
}

frontend::Request requestFor(const Source& source, const Options& options, bool isWholeProgram) {
  std::vector<std::string> given = dialect::parseBuildOptions(source.buildOptions);
  // An error only since Clang 22, so the programs of existing applications have never met it.
  given.insert(given.begin(), "-Wno-error=incompatible-pointer-types");
  addSearchPath(source, given);
  frontend::Request request{.arguments = dialect::clangArguments(options, isCxx(source, given), given),
                            .files = {{std::string(frontend::kMemoryFolder) + nameOf(source), source.text}},
                            .readsFiles = source.readsFiles,
                            .isWholeProgram = isWholeProgram};
  request.arguments.push_back(request.files.front().path);
  for (const Input& header : source.headers) {
    if (header.name.empty()) throw Refusal(Code::InvalidOption, "a header has no name");
    if (isSameFile(header.name, nameOf(source)))
      throw Refusal(Code::InvalidOption, "a header has the name of the source");
    request.files.push_back({inMemory(header.name), header.bytes});
  }
  return request;
}

void report(Diagnostic diagnostic, const Source& source, SourceResult& result) {
  diagnostic.input = nameOf(source);
  result.log += format(diagnostic) + "\n";
  result.diagnostics.push_back(std::move(diagnostic));
}

void runStages(const Source& source, const Options& options, bool onlyCompiles, SourceResult& result) {
  const auto start = std::chrono::steady_clock::now();
  const Budget patience(options, {});
  patience.checkPatience();
  frontend::Outcome outcome = frontend::compile(requestFor(source, options, !onlyCompiles && !options.library));
  result.stageTimes.push_back({.stage = "compile", .time = std::chrono::steady_clock::now() - start});
  result.log = std::move(outcome.log);
  result.diagnostics = std::move(outcome.diagnostics);
  for (Diagnostic& diagnostic : result.diagnostics) diagnostic.input = nameOf(source);
  result.bitcode = std::move(outcome.bitcode);
  if (onlyCompiles || result.bitcode.empty()) return;

  patience.checkPatience();
  Options rest = options;
  rest.trustInput = true;
  rest.correctlyRoundedDivideSqrt |=
      std::ranges::count(dialect::splitBuildOptions(source.buildOptions), dialect::kRoundedDivision) != 0;
  const auto taken = std::chrono::floor<std::chrono::milliseconds>(result.stageTimes.back().time);
  if (rest.timeLimit.count() != 0) rest.timeLimit = std::max(rest.timeLimit - taken, std::chrono::milliseconds(1));
  Result translated = translate({nameOf(source), result.bitcode}, rest);
  for (Diagnostic& diagnostic : translated.diagnostics) report(std::move(diagnostic), source, result);
  result.stageTimes.insert(result.stageTimes.end(), translated.stageTimes.begin(), translated.stageTimes.end());
  result.reflection = std::move(translated.reflection);
  result.words = std::move(translated.words);
}

SourceResult runHere(const Source& source, const Options& options, bool onlyCompiles, std::string* bitcode = nullptr) {
  SourceResult result;
  try {
    runWithDeepStack([&] { runStages(source, options, onlyCompiles, result); });
  } catch (const Cancelled& reason) {
    report({.code = Code::Cancelled, .message = reason.what()}, source, result);
  } catch (const Refusal& refusal) {
    report({.code = refusal.code(), .message = refusal.what()}, source, result);
  } catch (const std::bad_alloc&) {
    report({.code = Code::LimitExceeded, .message = "the compilation ran out of memory"}, source, result);
  }
  if (bitcode != nullptr) *bitcode = std::move(result.bitcode);
  if (!onlyCompiles) result.bitcode = std::string();
  return result;
}

SourceResult runInHelper(const Source& source, const Options& options, bool onlyCompiles, const Isolation& isolation) {
  SourceResult result;
  const auto request = [&] { return isolate::encode(isolate::SourceRequest{source, options, onlyCompiles}); };
  const auto take = [&](std::string_view reply) {
    std::optional<SourceResult> decoded = isolate::decodeSourceResult(reply);
    if (decoded) result = std::move(*decoded);
    return decoded.has_value();
  };
  if (auto fault = isolate::send({"ocl2spv-source-helper", request, take, "Clang has failed on this source"}, options,
                                 isolation))
    report(std::move(*fault), source, result);
  return result;
}

std::optional<std::string> serveSource(std::string_view message) {
  const std::optional<isolate::SourceRequest> request = isolate::decodeSourceRequest(message);
  if (!request) return std::nullopt;
  return isolate::encode(runHere(request->source, request->options, request->onlyCompiles));
}

}  // namespace

SourceResult build(const Source& source, const Options& options, const std::optional<Isolation>& isolation) {
  return isolation ? runInHelper(source, options, false, *isolation) : runHere(source, options, false);
}

SourceResult source::buildWithBitcode(const Source& source, const Options& options, std::string& bitcode) {
  return runHere(source, options, false, &bitcode);
}

SourceResult compile(const Source& source, const Options& options, const std::optional<Isolation>& isolation) {
  return isolation ? runInHelper(source, options, true, *isolation) : runHere(source, options, true);
}

}  // namespace ocl2spv

int ocl2spv_private_serve(int argc, char** argv) { return ocl2spv::isolate::serve(argc, argv, ocl2spv::serveSource); }
