#include "information.h"

#include <llvm/ADT/StringExtras.h>
#include <ocl2spv/builtins.hpp>
#include <ocl2spv/passes.hpp>

#include <string_view>

#include "command_line.h"

namespace ocl2spv::cli {
namespace {

constexpr std::string_view kIntroduction = R"(Usage: ocl2spv [OPTION]... INPUT... [-o OUTPUT]
       ocl2spv [OPTION]... -j N INPUT...

Translates OpenCL programs to SPIR-V. An input is LLVM bitcode (.bc), LLVM text (.ll), OpenCL C (.cl)
or C++ for OpenCL (.clcpp). - is standard input or output. @FILE reads more arguments from FILE.
)";

constexpr std::string_view kConclusion = R"(
For source input, as in Clang:
  -cl-std=CL3.0 and the other -cl-* options, -D, -U, -I, -include, -Oquick, -O0 to -O3, -g, -w, -W*, -f*,
  -m32 for 32-bit addresses, -MD, -MMD, -MF, -MT, -MQ, -MP, -Xclang

llvm-spirv's options for the forward direction are accepted too.

Exit status: 0 done, 1 input refused, 2 wrong usage.
)";

}  // namespace

std::string helpText() {
  Command unused;
  return std::string(kIntroduction).append(describe(ownOptions(unused))).append(kConclusion);
}

std::string builtinList() {
  std::string text;
  for (const BuiltinInfo& builtin : listBuiltins()) {
    text += llvm::join_items('\t', builtin.name, builtin.family, llvm::join(builtin.features, " "),
                             llvm::join(builtinInstructions(builtin.name), " ") + "\n");
  }
  return text;
}

std::string passList() {
  std::string text;
  for (const PassInfo& pass : listPasses())
    text += llvm::join_items('\t', pass.name, pass.condition, pass.guarantee) + "\n";
  return text;
}

std::string quirkList(const Target& target) {
  std::string text;
  for (const auto& [name, isOn, drivers, symptom, remedy] : listQuirks(target))
    text += llvm::join_items('\t', name, isOn ? "on" : "off", llvm::join(drivers, ", "), symptom, remedy) + "\n";
  return text;
}

// Clients of llvm-spirv search for "LLVM version N" to learn which bitcode it reads.
std::string versionText(const Command& command) {
  const std::string own = "ocl2spv " + std::string(version()) + "\n";
  const std::string llvm = "LLVM version " + std::string(llvmVersion()) + "\n";
  return command.actsAsLlvmSpirv ? "LLVM (http://llvm.org/):\n  " + llvm + "  " + own : own + llvm;
}

}  // namespace ocl2spv::cli
