#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <utility>

#include "command.h"

namespace ocl2spv::cli {

/// All files that the command line names for reading, under whatever names they also have.
class ProtectedFiles {
 public:
  explicit ProtectedFiles(const Command& command);

  /// Throws a Failure, which advises `option`, if the output is one of them.
  void requireSpared(const std::string& output, const std::string& option) const;

 private:
  void add(const std::string& path);

  std::map<std::pair<dev_t, ino_t>, std::string> paths_;
};

}  // namespace ocl2spv::cli
