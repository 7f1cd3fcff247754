#include "paths.h"

#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>

namespace ocl2spv::cli {

std::string_view fileName(std::string_view path) { return path.substr(directoryPart(path).size()); }

std::string_view directoryPart(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash + 1);
}

std::string_view extension(std::string_view path) {
  const std::string_view name = fileName(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string_view() : name.substr(dot);
}

std::string withExtension(std::string_view path, std::string_view newExtension) {
  path.remove_suffix(extension(path).size());
  return std::string(path).append(newExtension);
}

std::string canonicalPath(std::string path) {
  constexpr unsigned kMostLinks = 40;
  for (unsigned links = 0; links < kMostLinks; ++links) {
    const std::optional<std::string> target = linkTarget(path);
    if (!target) break;
    path = *target;
  }
  const std::string folder = std::string(directoryPart(path)) + ".";
  std::array<char, PATH_MAX> resolved{};
  if (realpath(folder.c_str(), resolved.data()) == nullptr) return path;
  return std::string(resolved.data()).append("/").append(fileName(path));
}

std::optional<std::string> linkTarget(const std::string& path) {
  std::array<char, PATH_MAX> buffer{};
  const ssize_t length = readlink(path.c_str(), buffer.data(), buffer.size());
  if (length <= 0) return std::nullopt;
  const std::string_view target(buffer.data(), length);
  return std::string(target.starts_with('/') ? "" : directoryPart(path)).append(target);
}

}  // namespace ocl2spv::cli
