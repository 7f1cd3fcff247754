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

}  // namespace

std::string compile(std::string_view source, const Clang& clang) {
  const TempFolder folder;
  folder.write("test.cl", source);
  std::vector<std::string> command = {"clang-" + std::to_string(clang.version), "-target", clang.triple};
  command.insert(command.end(), {"-cl-std=CL2.0", "-O2", "-c", "-emit-llvm", "-fdebug-compilation-dir=."});
  if (conditions().device)
    command.insert(command.end(), {"-cl-std=CL3.0", "-Xclang", featureFlag(*conditions().device)});
  if (conditions().addsDebugInfo) command.emplace_back("-g");
  if (clang.fullHeader) command.insert(command.end(), {"-cl-no-stdinc", "-Xclang", "-finclude-default-header"});
  std::istringstream flags(clang.flags);
  for (std::string flag; flags >> flag;) command.push_back(flag);
  command.insert(command.end(), {"test.cl", "-o", "-"});
  return outputOf(command, {.folder = folder.path()});
}

}  // namespace ocl2spv::test
