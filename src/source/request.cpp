#include "source/request.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>

#include "dialect/build_options.h"
#include "dialect/clang_defaults.h"
#include "frontend/frontend.h"
#include "support/refusal.h"

namespace ocl2spv::source {
namespace {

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

}  // namespace

std::string nameOf(const Source& source) { return source.name.empty() ? "source.cl" : source.name; }

frontend::Request requestFor(const Source& source, const Options& options, dialect::Goal goal) {
  std::vector<std::string> given = dialect::parseBuildOptions(source.buildOptions);
  // An error only since Clang 22, so the programs of existing applications have never met it.
  given.insert(given.begin(), {"-Wno-error=incompatible-pointer-types"});
  addSearchPath(source, given);
  frontend::Request request{.arguments = dialect::clangArguments(options, isCxx(source, given), given),
                            .files = {{std::string(frontend::kMemoryFolder) + nameOf(source), source.text}},
                            .readsFiles = source.readsFiles,
                            .goal = goal};
  request.arguments.push_back(request.files.front().path);
  for (const Input& header : source.headers) {
    if (header.name.empty()) throw Refusal(Code::InvalidOption, "a header has no name");
    if (isSameFile(header.name, nameOf(source)))
      throw Refusal(Code::InvalidOption, "a header has the name of the source");
    request.files.push_back({inMemory(header.name), header.bytes});
  }
  return request;
}

}  // namespace ocl2spv::source
