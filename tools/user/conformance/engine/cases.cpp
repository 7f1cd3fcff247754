#include "engine/cases.h"

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <tuple>
#include <utility>

#include <llvm/ADT/StringRef.h>

namespace ocl2spv::conformance {
namespace {

namespace fs = std::filesystem;

void addFolder(const fs::path& folder, std::vector<Case>& cases) {
  const fs::path folderName = fs::canonical(folder).filename();
  const std::size_t before = cases.size();
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    Case found{.name = folderName / entry.path().lexically_relative(folder), .path = asOperand(entry.path())};
    const fs::path extension = entry.path().extension();
    if (entry.is_regular_file() && (extension == ".bc" || extension == ".ll" || !sourceLanguage(found).empty())) {
      cases.push_back(std::move(found));
    }
  }
  if (cases.size() == before) throw std::runtime_error("no .bc, .ll, .cl or .clcpp file is in " + folder.string());
}

}  // namespace

std::vector<Case> findCases(const Words& paths) {
  std::vector<Case> cases;
  for (const std::string& path : paths) {
    if (fs::is_directory(path)) {
      addFolder(path, cases);
    } else if (fs::is_regular_file(path)) {
      cases.push_back({.name = fs::path(path).filename(), .path = asOperand(path)});
    } else {
      throw std::runtime_error("there is no file or folder " + path);
    }
  }
  return cases;
}

void keepShard(std::vector<Case>& cases, const Settings& settings) {
  std::ranges::sort(cases, {}, [](const Case& subject) { return std::tie(subject.name, subject.path); });
  std::vector<Case> kept;
  for (std::size_t index = settings.shard - 1; index < cases.size(); index += settings.shards) {
    kept.push_back(std::move(cases[index]));
  }
  cases = std::move(kept);
}

std::string sourceLanguage(const Case& subject) {
  if (llvm::StringRef(subject.path).ends_with_insensitive(".cl")) return "cl";
  return llvm::StringRef(subject.path).ends_with_insensitive(".clcpp") ? "clcpp" : "";
}

std::string asOperand(const std::string& path) {
  return path.starts_with('-') || path.starts_with('@') ? "./" + path : path;
}

}  // namespace ocl2spv::conformance
