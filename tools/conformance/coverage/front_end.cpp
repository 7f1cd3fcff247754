#include "coverage/front_end.h"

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

}  // namespace ocl2spv::conformance
