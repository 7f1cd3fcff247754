#pragma once

#include <string>
#include <string_view>

#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {

/// Built for lavapipe. AMD's compiler must also make a pipeline of each kernel.
Program shaderProgram(std::string_view source, const std::string& flags = "", const Options& options = {});

}  // namespace ocl2spv::test
