#include <gtest/gtest.h>

#include <string>

#include "harness/paths.h"
#include "shell.h"

namespace ocl2spv::test {
namespace {

using EmbedKernels = Shell;

TEST_F(EmbedKernels, AProgramHoldsItsModulesAndFollowsTheirHeaders) {
  write("CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.25)
    project(user C)
    add_executable(ocl2spv::cli IMPORTED)
    set_target_properties(ocl2spv::cli PROPERTIES IMPORTED_LOCATION "${PROGRAM}")
    include("${FUNCTION}")
    add_executable(user user.c)
    ocl2spv_embed_kernels(user SOURCES "my kernels/set-one.cl" OPTIONS -DFACTOR=5)
    ocl2spv_embed_kernels(user SOURCES fill.bc)
    ocl2spv_embed_kernels(user NAME all SOURCES "my kernels/set-one.cl" fill.bc OPTIONS -DFACTOR=2))");
  write("my kernels/value.h", "#define VALUE 1");
  write("my kernels/set-one.cl", "#include \"value.h\"\nkernel void set(global int* p) { *p = VALUE * FACTOR; }");
  write("user.c", R"(
    #include <all.spv.h>
    #include <fill.spv.h>
    #include <set-one.spv.h>
    #include <stdio.h>
    int main(int argc, char** argv) {
      return argc > 1 ? !fwrite(all_spv, sizeof all_spv, 1, stdout) : !fwrite(set_one_spv, sizeof set_one_spv, 1, stdout);
    })");
  succeed("cmake -B build -DPROGRAM='" + buildPath("bin/ocl2spv") + "' -DFUNCTION='" +
          sourcePath("cmake/ocl2spvKernels.cmake") + "'");
  const std::string buildAndCompare = R"(
    cmake --build build
    build/user | cmp - <(ocl2spv my*/set-one.cl -DFACTOR=5 -o -)
    build/user all | cmp - <(ocl2spv my*/set-one.cl fill.bc -DFACTOR=2 -o -))";
  succeed(buildAndCompare);
  write("my kernels/value.h", "#define VALUE 9");
  succeed(buildAndCompare);
  EXPECT_THAT(succeed("cmake --build build"), Not(HasSubstr("Translating")));
}

}  // namespace
}  // namespace ocl2spv::test
