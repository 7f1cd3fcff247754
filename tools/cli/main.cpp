#include <cstdlib>
#include <span>
#include <string>
#include <vector>

#include "command_line.h"
#include "cts_command_line.h"
#include "paths.h"
#include "response_files.h"
#include "run.h"

int main(int argc, char** argv) {
  using namespace ocl2spv::cli;
  if (argc < 1) return static_cast<int>(ExitStatus::WrongUsage);
  const std::string programName(fileName(argv[0]));
  const std::span<char* const> arguments(argv + 1, argv + argc);
  const ExitStatus status = run(programName, [&] {
    if (isCtsCompiler(programName)) return parseCtsCommandLine(std::vector<std::string>(argv + 1, argv + argc));
    return parseCommandLine(programName, expandResponseFiles(arguments));
  });
  std::_Exit(static_cast<int>(status));  // Nothing is buffered, and LLVM's static destructors only cost time.
}
