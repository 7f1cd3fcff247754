#pragma once

#include <filesystem>
#include <string>

#include "harness/files.h"
#include "harness/paths.h"

namespace ocl2spv::test {

/// Writes a shell script that takes ocl2spv's place, and returns its path. In it, $real is ocl2spv, and $in and $out
/// are the files of a command line that ends with "IN -o OUT".
inline std::string standIn(const TempFolder& folder, const std::string& script) {
  std::string path = folder.write(
      "stand-in", "#!/bin/bash\nreal='" + buildPath("bin/ocl2spv") + "' in=${*: -3:1} out=${*: -1}\n" + script + "\n");
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  return path;
}

}  // namespace ocl2spv::test
