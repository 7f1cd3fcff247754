#include "harness/compile.h"

#include <sstream>
#include <vector>

#include "harness/files.h"
#include "harness/process.h"

namespace ocl2spv::test {

std::string compile(std::string_view source, const Clang& clang) {
  const TempFolder folder;
  folder.write("test.cl", source);
  std::vector<std::string> command = {"clang-" + std::to_string(clang.version), "-target", clang.triple};
  command.insert(command.end(), {"-cl-std=CL2.0", "-O2", "-c", "-emit-llvm", "-fdebug-compilation-dir=."});
  if (clang.fullHeader) command.insert(command.end(), {"-cl-no-stdinc", "-Xclang", "-finclude-default-header"});
  std::istringstream flags(clang.flags);
  for (std::string flag; flags >> flag;) command.push_back(flag);
  command.insert(command.end(), {"test.cl", "-o", "-"});
  return outputOf(command, {.folder = folder.path()});
}

}  // namespace ocl2spv::test
