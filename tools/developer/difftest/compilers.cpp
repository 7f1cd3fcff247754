#include "compilers.h"

#include <algorithm>
#include <iostream>

#include "harness/conditions.h"
#include "harness/files.h"
#include "harness/paths.h"
#include "harness/process.h"

namespace ocl2spv::difftest {

void announce(const std::string& stage) { std::cerr << "stage: " << stage << '\n'; }

std::string llvmTool(const std::string& name) { return OCL2SPV_LLVM_TOOLS "/" + name; }

void clang(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {llvmTool("clang"), "-w", "-fno-crash-diagnostics", "-ffp-contract=off"});
  test::outputOf(arguments);
}

void compileForDevice(const std::string& source, const std::vector<std::string>& flags, const std::string& bitcode) {
  const test::Conditions& conditions = test::conditions();
  std::vector<std::string> arguments{conditions.device ? "-cl-std=CL1.2" : "-cl-std=CL2.0",
                                     conditions.addsDebugInfo ? "-g" : "-g0"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  if (std::ranges::count(flags, "-Oquick") != 0) {
    const bool isCxx =
        std::ranges::any_of(flags, [](const std::string& flag) { return flag.starts_with("-cl-std=clc++"); });
    arguments.insert(arguments.begin(), {test::buildPath("bin/ocl2spv-clang"), "--only-bitcode", "--whole-program"});
    arguments.insert(arguments.end(),
                     {"--target=spir64", "-w", "-ffp-contract=off", "-x", isCxx ? "clcpp" : "cl", source});
    return test::writeFile(bitcode, test::outputOf(arguments));
  }
  arguments.insert(arguments.end(), {"-target", "spir64", "-emit-llvm", "-c", source, "-o", bitcode});
  clang(arguments);
}

}  // namespace ocl2spv::difftest
