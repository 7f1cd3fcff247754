#pragma once

#include <clang/Frontend/FrontendAction.h>

#include <functional>
#include <memory>
#include <string>

#include "common/system.h"

namespace ocl2spv::conformance {

/// Runs `action` on clang's opencl-c.h followed by `source`. Throws if Clang reports an error.
void runOnHeader(std::unique_ptr<clang::FrontendAction> action, const Words& options, const std::string& source = {});

/// The same, and gives the compiler to `use` while it holds the whole syntax tree.
void parseHeader(const Words& options, const std::string& source, std::function<void(clang::CompilerInstance&)> use);

}  // namespace ocl2spv::conformance
