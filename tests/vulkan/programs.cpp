#include "programs.h"

#include "harness/paths.h"
#include "harness/process.h"

namespace ocl2spv::test {

Program shaderProgram(std::string_view source, const std::string& flags, const Options& options) {
  const Words words = translateSource(source, {.flags = "-cl-std=CL3.0 " + flags}, options);
  const TempFolder folder;
  outputOf(onRuntime({"--radv", buildPath("bin/ocl2spv-bench-radv"), folder.write("module.spv", asBytes(words))}));
  return Program::fromSpirv(words);
}

}  // namespace ocl2spv::test
