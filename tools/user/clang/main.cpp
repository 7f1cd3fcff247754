// ocl2spv-clang CLANG_OPTION... -x LANGUAGE SOURCE
//
// Writes the bitcode of an OpenCL source to standard output. ocl2spv runs it; its command line is not a public one.

#include <clang/Basic/DiagnosticOptions.h>
#include <clang/Basic/FileManager.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Options/OptionUtils.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/raw_ostream.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "bitcode_action.h"

int main(int argc, char** argv) {
  // It must not outlive the ocl2spv that started it, which may have been killed while Clang was loading.
  if (const char* parent = std::getenv("OCL2SPV_PARENT")) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (kill(static_cast<pid_t>(std::strtol(parent, nullptr, 10)), 0) != 0 && errno == ESRCH) return EXIT_FAILURE;
  }

  std::vector<std::string> arguments = {
      "clang", "-resource-dir", clang::GetResourcesPath(OCL2SPV_CLANG_PATH), "-c", "-emit-llvm", "-o", "-"};
  arguments.insert(arguments.end(), argv + 1, argv + argc);

  clang::DiagnosticOptions diagnosticOptions;
  clang::TextDiagnosticPrinter driverDiagnostics(llvm::errs(), diagnosticOptions);
  driverDiagnostics.setPrefix("ocl2spv");
  const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions());
  ocl2spv::frontend::BitcodeAction action;
  clang::tooling::ToolInvocation invocation(arguments, &action, files.get(),
                                            std::make_shared<clang::PCHContainerOperations>());
  invocation.setDiagnosticConsumer(&driverDiagnostics);
  std::_Exit(invocation.run() ? EXIT_SUCCESS : EXIT_FAILURE);  // Unloading Clang in good order only costs time.
}
