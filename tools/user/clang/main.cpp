// ocl2spv-clang [--whole-program] CLANG_OPTION... -x LANGUAGE SOURCE
//
// Writes the bitcode of an OpenCL source to standard output. ocl2spv runs it; its command line is not a public one.
// If OCL2SPV_FILES_READ is the number of a descriptor, the paths of the files read go there, each ended by a zero.

#include <llvm/Support/raw_ostream.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string>
#include <string_view>

#include "frontend/frontend.h"

int main(int argc, char** argv) {
  // It must not outlive the ocl2spv that started it, which may have been killed while Clang was loading.
  if (const char* parent = std::getenv("OCL2SPV_PARENT")) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (kill(static_cast<pid_t>(std::strtol(parent, nullptr, 10)), 0) != 0 && errno == ESRCH) return EXIT_FAILURE;
  }

  const bool isWholeProgram = argc > 1 && argv[1] == std::string_view("--whole-program");
  const ocl2spv::frontend::Outcome outcome =
      ocl2spv::frontend::compile({.arguments = {argv + (isWholeProgram ? 2 : 1), argv + argc},
                                  .isWholeProgram = isWholeProgram,
                                  .ownsProcess = true});
  llvm::errs() << outcome.log;
  if (const char* descriptor = std::getenv("OCL2SPV_FILES_READ")) {
    llvm::raw_fd_ostream list(static_cast<int>(std::strtol(descriptor, nullptr, 10)), /*shouldClose=*/false);
    for (const std::string& path : outcome.filesRead) list << path << '\0';
  }
  (llvm::outs() << outcome.bitcode).flush();
  const bool isDone = !outcome.bitcode.empty() && !llvm::outs().has_error();
  std::_Exit(isDone ? EXIT_SUCCESS : EXIT_FAILURE);  // Unloading Clang in good order only costs time.
}
