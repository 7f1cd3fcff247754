// Links our modules with those of the Khronos translator, by the runtime's linker and by spirv-link.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "harness/module_view.h"
#include "harness/paths.h"
#include "harness/process.h"
#include "harness/runtime.h"
#include "harness/translate.h"

namespace ocl2spv::test {
namespace {

constexpr const char* kDeclarations = R"(
  LINKAGE void scale(global float4* values, constant float* factors, int count);
  LINKAGE int exchange(local int* slot, private short* replacement);
  LINKAGE global int* advance(global int* p, int by);
)";

constexpr const char* kLibrary = R"(
  LINKAGE void scale(global float4* values, constant float* factors, int count) {
    for (int i = 0; i < count; ++i) values[i] *= factors[i];
  }
  LINKAGE int exchange(local int* slot, private short* replacement) {
    const int old = *slot;
    *slot = *replacement;
    *replacement = -1;
    return old;
  }
  LINKAGE global int* advance(global int* p, int by) { return p + by; }
)";

constexpr const char* kKernel = R"(
  kernel void k(global float4* values, constant float* factors, global int* out, local int* slot) {
    scale(values, factors, 2);
    short replacement = 20;
    *slot = 10;
    out[0] = exchange(slot, &replacement);
    out[1] = *slot;
  #ifdef MANGLED
    out[2] = replacement;
  #else
    *advance(out, 2) = replacement;
  #endif
  }
)";

struct Pairing {
  bool libraryIsOurs;
  bool isMangled;
};

class PeerLink : public testing::TestWithParam<Pairing> {
 protected:
  static Words module(const char* body, bool isOurs) {
    const std::string source = std::string(kDeclarations) + body;
    const std::string flags = GetParam().isMangled ? "-cl-std=CL1.2 -DMANGLED -DLINKAGE=__attribute__((overloadable))"
                                                   : "-cl-std=CL1.2 -DLINKAGE=";
    if (isOurs) {
      const std::string bitcode = compile(source, {.flags = flags});
      // The linkers of Mesa and SPIRV-Tools take modules of one version only.
      const Words words =
          tryTranslate(bitcode, {.target = {.maxSpirvVersion = SpirvVersion{1, 0}}, .library = true}).words;
      requireValid(words, {}, {.imports = ModuleView(words).imports()});
      return words;
    }
    const std::string bitcode = compile(source, {.version = 19, .flags = flags + " -g0"});
    return asWords(outputOf({OCL2SPV_LLVM_SPIRV, "--spirv-max-version=1.0", "-", "-o", "-"}, {.input = bitcode}));
  }

  static void expectRightValues(const Program& program) {
    std::vector<float> values = {1, 2, 3, 4, 5, 6, 7, 8};
    const std::vector<float> factors = {2, -1};
    std::vector<int> out(3);
    program.run("k", {}, {buffer(values), buffer(factors), buffer(out), local(sizeof(int))});
    EXPECT_THAT(values, testing::ElementsAre(2, 4, 6, 8, -5, -6, -7, -8));
    EXPECT_THAT(out, testing::ElementsAre(10, 20, -1));
  }

  const Words library = module(kLibrary, GetParam().libraryIsOurs);
  const Words kernel = module(kKernel, !GetParam().libraryIsOurs);
};

TEST_P(PeerLink, ByTheRuntime) {
  const std::array parts = {Program::unbuilt(kernel), Program::unbuilt(library)};
  for (const Program& part : parts) {
    ASSERT_EQ(clCompileProgram(part.handle(), 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr), CL_SUCCESS)
        << part.buildLog();
  }
  const std::array handles = {parts[0].handle(), parts[1].handle()};
  cl_int status = CL_SUCCESS;
  cl_program linked =
      clLinkProgram(Device::current().context(), 0, nullptr, "", 2, handles.data(), nullptr, nullptr, &status);
  ASSERT_EQ(status, CL_SUCCESS);
  expectRightValues(Program(linked));
}

TEST_P(PeerLink, BySpirvLink) {
  if (!GetParam().isMangled && Device::current().isMesa())
    GTEST_SKIP() << "spirv-link does not cast a result of another pointer type, and Mesa validates";
  const TempFolder folder;
  const std::string linker = std::filesystem::path(spirvValPath()).replace_filename("spirv-link");
  std::vector<std::string> command = {linker, folder.write("kernel.spv", asBytes(kernel)),
                                      folder.write("library.spv", asBytes(library)), "-o", folder.path("linked.spv")};
  // Only a mangled name states pointee types, and only those of parameters. Each translator picks the others itself.
  if (!GetParam().isMangled) command.emplace_back("--allow-pointer-mismatch");
  outputOf(command);
  expectRightValues(Program::fromSpirv(asWords(readFile(folder.path("linked.spv")))));
}

INSTANTIATE_TEST_SUITE_P(BothWays, PeerLink,
                         testing::Values(Pairing{true, true}, Pairing{false, true}, Pairing{true, false},
                                         Pairing{false, false}),
                         [](const testing::TestParamInfo<Pairing>& pairing) {
                           return std::string(pairing.param.libraryIsOurs ? "OurLibrary" : "OurKernel") +
                                  (pairing.param.isMangled ? "Mangled" : "Plain");
                         });

}  // namespace
}  // namespace ocl2spv::test
