// The command ocl2spv with Clang in it. ocl2spv turns into this program when it gets source.
//
// As `ocl2spv-clang --only-bitcode [--whole-program] CLANG_OPTION... -x LANGUAGE SOURCE`, it writes the source's
// bitcode to standard output. That is for our other tools, and is no public command line.

#include <unistd.h>

#include <cstdlib>
#include <string_view>

#include "cli/pages.h"
#include "cli/run.h"
#include "frontend/frontend.h"
#include "process/descriptor.h"

namespace {

/// Before the initialisers of LLVM and Clang, which are spread over all of the program.
[[gnu::constructor(101)]] void preparePages() {
  ocl2spv::cli::mapCodeInHugePages();
  ocl2spv::cli::prepareHeapForClang();
}

}  // namespace

int main(int argc, char** argv) {
  using namespace ocl2spv;
  const cli::FrontEnd frontEnd{frontend::compile, frontend::optimiseLinked, frontend::bitcodeOf};
  if (argc < 2 || argv[1] != std::string_view("--only-bitcode")) cli::runAndExit({argv, argv + argc}, &frontEnd);

  const bool isWhole = argc > 2 && argv[2] == std::string_view("--whole-program");
  const frontend::Outcome outcome =
      frontend::compile({.arguments = {argv + (isWhole ? 3 : 2), argv + argc},
                         .goal = isWhole ? frontend::Goal::Program : frontend::Goal::Library,
                         .ownsProcess = true});
  process::writeAll(STDERR_FILENO, outcome.log);
  const bool isDone = outcome.module && process::writeAll(STDOUT_FILENO, frontend::bitcodeOf(*outcome.module));
  std::_Exit(isDone ? EXIT_SUCCESS : EXIT_FAILURE);  // Unloading Clang in good order only costs time.
}
