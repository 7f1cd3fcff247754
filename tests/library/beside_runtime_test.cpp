#include <dlfcn.h>
#include <gtest/gtest.h>
#include <ocl2spv/ocl2spv.h>

#include <string>
#include <vector>

#include "harness/compile.h"
#include "harness/paths.h"
#include "harness/runtime.h"

#define FROM_LIBRARY(function) reinterpret_cast<decltype(&(function))>(dlsym(library, #function))

namespace ocl2spv::test {
namespace {

int resultOf(const Program& program) {
  std::vector<int> out = {6};
  program.run("k", {}, {buffer(out)});
  return out[0];
}

// The runtime's own LLVM compiles before, between and after the library's, and RTLD_GLOBAL lets the two meet if they
// can.
TEST(SharedLibrary, LoadsAndUnloadsBesideARuntimesCompiler) {
  const std::string source = "kernel void k(global int* p) { *p *= FACTOR; }";
  EXPECT_EQ(resultOf(Program::fromSource(source, "-DFACTOR=1")), 6);

  for (const int factor : {7, 8}) {
    void* library = dlopen(buildPath("lib/libocl2spv.so").c_str(), RTLD_NOW | RTLD_GLOBAL);
    ASSERT_NE(library, nullptr) << dlerror();
    const std::string bitcode = compile(source, {.flags = "-DFACTOR=" + std::to_string(factor)});
    const ocl2spv_input input = {"k.bc", bitcode.data(), bitcode.size()};
    ocl2spv_result* result = FROM_LIBRARY(ocl2spv_translate)(&input, 1, nullptr);
    const Program program = Program::fromSpirv(
        {FROM_LIBRARY(ocl2spv_result_words)(result), FROM_LIBRARY(ocl2spv_result_word_count)(result)});
    FROM_LIBRARY(ocl2spv_result_destroy)(result);
    EXPECT_EQ(resultOf(program), 6 * factor);
    EXPECT_EQ(dlclose(library), 0);
  }

  EXPECT_EQ(resultOf(Program::fromSource(source, "-DFACTOR=9")), 54);
}

}  // namespace
}  // namespace ocl2spv::test
