#pragma once

#include <clang/Frontend/FrontendAction.h>

#include <memory>
#include <string>

#include "engine/system.h"

namespace ocl2spv::conformance {

/// Runs `action` on clang's opencl-c.h followed by `source`. Throws if Clang reports an error.
void runOnHeader(std::unique_ptr<clang::FrontendAction> action, const Words& options, const std::string& source = {});

}  // namespace ocl2spv::conformance
