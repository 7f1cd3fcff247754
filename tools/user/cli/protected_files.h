#pragma once

#include <sys/types.h>

#include <map>
#include <span>
#include <string>
#include <utility>

#include "command.h"

namespace ocl2spv::cli {

/// Files that are read, under whatever names they also have.
class ProtectedFiles {
 public:
  /// All that the command line names.
  explicit ProtectedFiles(const Command& command);
  explicit ProtectedFiles(std::span<const std::string> paths);

  /// Throws a Failure, which advises `option`, if the output is one of them.
  void requireSpared(const std::string& output, const std::string& option) const;

 private:
  void add(const std::string& path);

  std::map<std::pair<dev_t, ino_t>, std::string> paths_;
};

}  // namespace ocl2spv::cli
