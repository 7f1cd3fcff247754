#include "protected_files.h"

#include <sys/stat.h>

#include <cstddef>
#include <optional>

#include "messages.h"

namespace ocl2spv::cli {
namespace {

std::optional<std::pair<dev_t, ino_t>> identityOf(const std::string& path) {
  struct stat facts{};
  if (path == "-" || stat(path.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) return std::nullopt;
  return std::pair{facts.st_dev, facts.st_ino};
}

}  // namespace

ProtectedFiles::ProtectedFiles(const Command& command) {
  // llvm-spirv lets its clients name one file for input and output.
  if (!command.actsAsLlvmSpirv) {
    for (const std::string& path : command.inputs) add(path);
  }
  for (const std::string& path : command.otherInputs) add(path);
  const std::vector<std::string>& arguments = command.source.clangArguments;
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    if (arguments[i - 1] == "-include" || arguments[i - 1] == "-imacros") add(arguments[i]);
  }
}

ProtectedFiles::ProtectedFiles(std::span<const std::string> paths) {
  for (const std::string& path : paths) add(path);
}

void ProtectedFiles::add(const std::string& path) {
  if (const auto identity = identityOf(path)) paths_.emplace(*identity, path);
}

void ProtectedFiles::requireSpared(const std::string& output, const std::string& option) const {
  const auto identity = identityOf(output);
  if (!identity || !paths_.contains(*identity)) return;
  throw failure(Code::InputOutput, paths_.at(*identity),
                "the output would overwrite this input; name another file with " + option);
}

}  // namespace ocl2spv::cli
