#include "coverage/front_end.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Options/OptionUtils.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/ADT/STLExtras.h>

#include <stdexcept>
#include <utility>

#include "engine/escape.h"

namespace ocl2spv::conformance {

void runOnHeader(std::unique_ptr<clang::FrontendAction> action, const Words& options, const std::string& source) {
  Words arguments = {"-resource-dir", clang::GetResourcesPath(OCL2SPV_CLANG_PATH), "-cl-no-stdinc", "-O0", "-w"};
  llvm::append_range(arguments, options);
  const std::string text = "#include <opencl-c.h>\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + source;
  if (!clang::tooling::runToolOnCodeWithArgs(std::move(action), text, arguments, "overloads.cl")) {
    throw std::runtime_error("Clang failed on its OpenCL header with " + shellLine(options));
  }
}

void parseHeader(const Words& options, const std::string& source, std::function<void(clang::CompilerInstance&)> use) {
  struct Parse : clang::SyntaxOnlyAction {
    void ExecuteAction() override {
      SyntaxOnlyAction::ExecuteAction();
      if (!getCompilerInstance().getDiagnostics().hasErrorOccurred()) use(getCompilerInstance());
    }
    std::function<void(clang::CompilerInstance&)> use;
  };
  auto action = std::make_unique<Parse>();
  action->use = std::move(use);
  runOnHeader(std::move(action), options, source);
}

}  // namespace ocl2spv::conformance
