cmake_minimum_required(VERSION 3.25)
project(ocl2spv VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Translates the LLVM bitcode of OpenCL programs to SPIR-V")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(OCL2SPV_BUILD_TOOLS "Build the command-line programs" ON)
option(OCL2SPV_BUILD_TESTS "Build the tests, the samples and the programs for developers" OFF)
option(OCL2SPV_BUILD_FUZZERS "Build libFuzzer programs for the parsers; needs Clang" OFF)
option(OCL2SPV_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)
include(cmake/PrecompiledHeaders.cmake)
include(cmake/Parts.cmake)

add_subdirectory(src)
add_subdirectory(builtins)
if(OCL2SPV_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
if(OCL2SPV_BUILD_TESTS)
  enable_testing()
  add_subdirectory(samples)
  add_subdirectory(tests)
endif()
