#pragma once

#include <optional>
#include <string>
#include <string_view>

// std::filesystem would do, but linking it adds the set-up of locales to every start of the program.

namespace ocl2spv::cli {

std::string_view fileName(std::string_view path);
/// The part before the file's name, with its final slash; empty for a bare name.
std::string_view directoryPart(std::string_view path);
/// With its dot; empty if there is none.
std::string_view extension(std::string_view path);
std::string withExtension(std::string_view path, std::string_view newExtension);

/// One spelling for all that lead to a file, which need not exist yet.
std::string canonicalPath(std::string path);

/// Where a symbolic link points, as a path usable from the working directory. Nothing if `path` is not a link.
std::optional<std::string> linkTarget(const std::string& path);

}  // namespace ocl2spv::cli
