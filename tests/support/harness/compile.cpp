#include "harness/compile.h"

#include <algorithm>
#include <sstream>
#include <vector>

#include "harness/conditions.h"
#include "harness/files.h"
#include "harness/process.h"

namespace ocl2spv::test {
namespace {

/// Turns off what OpenCL C 2.0 has and the device lacks, where it would change the meaning of a plain program.
std::string featureFlag(const DeviceProfile& device) {
  std::string flag = "-cl-ext=+all";
  for (const std::string feature : {"__opencl_c_generic_address_space", "__opencl_c_program_scope_global_variables",
                                    "__opencl_c_pipes", "__opencl_c_device_enqueue"}) {
    if (std::ranges::count(device.features, feature) == 0) flag += ",-" + feature;
  }
  return flag;
}

/// Runs the command, then the flags, on a file with the source.
std::string bitcodeFrom(std::vector<std::string> command, std::string_view flags, const std::string& file,
                        std::string_view source) {
  const TempFolder folder;
  folder.write(file, source);
  command.insert(command.end(), {"-c", "-emit-llvm", "-fdebug-compilation-dir=."});
  std::istringstream words{std::string(flags)};
  for (std::string flag; words >> flag;) command.push_back(flag);
  command.insert(command.end(), {file, "-o", "-"});
  return outputOf(command, {.folder = folder.path()});
}

}  // namespace

std::string clangProgram(int version) { return "clang-" + std::to_string(version); }

std::string compile(std::string_view source, const Clang& clang) {
  std::vector<std::string> command = {clangProgram(clang.version), "-target", clang.triple};
  command.insert(command.end(), {"-cl-std=CL2.0", "-O2"});
  if (conditions().device)
    command.insert(command.end(), {"-cl-std=CL3.0", "-Xclang", featureFlag(*conditions().device)});
  if (conditions().addsDebugInfo) command.emplace_back("-g");
  if (clang.fullHeader) command.insert(command.end(), {"-cl-no-stdinc", "-Xclang", "-finclude-default-header"});
  return bitcodeFrom(command, clang.flags, "test.cl", source);
}

std::string compileHip(std::string_view source, std::string_view flags) {
  return bitcodeFrom({clangProgram(), "--offload=spirv64", "-nogpulib", "-nogpuinc", "--cuda-device-only", "-O2",
                      "-DDEVICE=__attribute__((device))", R"(-DKERNEL=extern "C" __attribute__((global)))"},
                     flags, "test.hip", source);
}

std::string compileOpenMp(std::string_view source, std::string_view flags) {
  return bitcodeFrom(
      {clangProgram(), "-fopenmp", "-fopenmp-targets=spirv64-intel", "-nogpulib", "--offload-device-only", "-O2"},
      flags, "test.c", source);
}

}  // namespace ocl2spv::test
