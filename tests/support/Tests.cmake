set(OCL2SPV_INTEL_VENDORS "$ENV{OCL2SPV_INTEL_VENDORS}" CACHE PATH "Folder with the .icd file of Intel's CPU runtime")
set(OCL2SPV_POCL_VENDORS "$ENV{OCL2SPV_POCL_VENDORS}" CACHE PATH "Folder with the .icd file of PoCL 7")
set(OCL2SPV_MESA "$ENV{OCL2SPV_MESA}" CACHE FILEPATH "A program that runs its arguments on Mesa's rusticl")
set(OCL2SPV_VULKAN "$ENV{OCL2SPV_VULKAN}" CACHE FILEPATH "A program that runs its arguments on lavapipe")
set(OCL2SPV_OCLOC "$ENV{OCL2SPV_OCLOC}" CACHE FILEPATH "Intel's offline GPU compiler")
set(OCL2SPV_SPIRV_VAL "$ENV{OCL2SPV_SPIRV_VAL}" CACHE FILEPATH "A current spirv-val, run on every module of the tests")
set(OCL2SPV_LLVM_SPIRV "$ENV{OCL2SPV_LLVM_SPIRV}" CACHE FILEPATH "The Khronos translator for LLVM 19, to link with")
set(OCL2SPV_DPCPP "$ENV{OCL2SPV_DPCPP}" CACHE PATH "The prefix of Intel's DPC++, with its CPU runtime")
set(OCL2SPV_PYTHON "$ENV{OCL2SPV_PYTHON}" CACHE FILEPATH "A Python with PyOpenCL")
option(OCL2SPV_REQUIRE_ALL_TESTS "Fail the tests that would be left out" "$ENV{OCL2SPV_REQUIRE_ALL_TESTS}")

# A cache entry that an earlier run left empty still follows the environment.
foreach(variable INTEL_VENDORS POCL_VENDORS MESA VULKAN OCLOC SPIRV_VAL LLVM_SPIRV DPCPP PYTHON)
  string(PREPEND variable OCL2SPV_)
  if(NOT ${variable})
    set(${variable} "$ENV{${variable}}")
  endif()
endforeach()

# ocl2spv_leave_out_test(NAME REASON)
#
# Stands in for a test that cannot run here. ctest lists it as skipped, or as failed with OCL2SPV_REQUIRE_ALL_TESTS.
function(ocl2spv_leave_out_test name reason)
  message(STATUS "Test ${name} is left out: ${reason}")
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo "Left out: ${reason}")
  if(OCL2SPV_REQUIRE_ALL_TESTS)
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "Left out")
  else()
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Left out")
  endif()
endfunction()

# A runtime in a prefix of its own may need that prefix's libstdc++, which cannot load once the system's has. The result
# is a folder with only that library, since the prefix's others would also displace those of clang.
function(ocl2spv_runtime_libraries result runtime vendors)
  set(folder "${PROJECT_BINARY_DIR}/runtimes/${runtime}")
  file(MAKE_DIRECTORY "${folder}")
  if(EXISTS "${vendors}/../../../conda-meta" AND EXISTS "${vendors}/../../../lib/libstdc++.so.6")
    file(CREATE_LINK "${vendors}/../../../lib/libstdc++.so.6" "${folder}/libstdc++.so.6" SYMBOLIC)
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# Mesa rounds doubles wrongly unless a sub-group's doubles fit in one register of the CPU. Four do without AVX-512.
file(STRINGS /proc/cpuinfo avx512 REGEX avx512f LIMIT_COUNT 1)
if(NOT avx512)
  set(OCL2SPV_NARROW_MESA LP_NATIVE_VECTOR_WIDTH=128)
endif()

# ocl2spv_add_runtime_command(NAME [RUNTIMES intel pocl mesa vulkan] [ENVIRONMENT name=value...]
#                             COMMAND program words... [PROPERTIES name value...])
#
# Runs a program once per runtime, by default as the tests NAME.intel, NAME.pocl and NAME.mesa. If it leaves OpenCL to a
# child, it must start that with the harness's onRuntime().
function(ocl2spv_add_runtime_command name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "RUNTIMES;ENVIRONMENT;COMMAND;PROPERTIES")
  if(NOT test_RUNTIMES)
    set(test_RUNTIMES intel pocl mesa)
  endif()
  list(POP_FRONT test_COMMAND program)
  if(TARGET ${program})
    set(program "$<TARGET_FILE:${program}>")
  endif()
  foreach(runtime IN LISTS test_RUNTIMES)
    # The runtimes never free their compilers, and mix malloc with delete; plain tests still look for leaks.
    set(environment "ASAN_OPTIONS=string_append::detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0")
    if(NOT runtime STREQUAL vulkan)
      list(APPEND environment "OCL2SPV_TEST_MODULES=set:${PROJECT_BINARY_DIR}/test-modules/${name}.${runtime}")
    endif()
    set(launcher "")
    string(TOUPPER "OCL2SPV_${runtime}_VENDORS" setting)
    if(runtime STREQUAL mesa)
      set(setting OCL2SPV_MESA)
      set(launcher "${OCL2SPV_MESA}")
      set(cache "${PROJECT_BINARY_DIR}/mesa-cache")
      if(OCL2SPV_NARROW_MESA IN_LIST test_ENVIRONMENT)
        string(APPEND cache -narrow)  # Mesa's cache does not tell widths apart.
      endif()
      list(APPEND environment "MESA_SHADER_CACHE_DIR=set:${cache}")
    elseif(runtime STREQUAL vulkan)
      set(setting OCL2SPV_VULKAN)
      set(launcher "${OCL2SPV_VULKAN}")
      list(APPEND environment "OCL_ICD_VENDORS=set:${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libocl2spv_vulkan_driver.so"
                              "MESA_SHADER_CACHE_DISABLE=set:true")
    else()
      ocl2spv_runtime_libraries(libraries ${runtime} "${${setting}}")
      list(APPEND environment "OCL_ICD_VENDORS=set:${${setting}}" "LD_LIBRARY_PATH=path_list_prepend:${libraries}"
                              "POCL_CACHE_DIR=set:${PROJECT_BINARY_DIR}/pocl-cache")
    endif()
    if(NOT ${setting})
      ocl2spv_leave_out_test(${name}.${runtime} "${setting} is not set")
      set_tests_properties(${name}.${runtime} PROPERTIES LABELS "runtime;${runtime}")
      continue()
    endif()
    add_test(NAME ${name}.${runtime} COMMAND ${launcher} ${program} ${test_COMMAND})
    set_tests_properties(${name}.${runtime} PROPERTIES ENVIRONMENT "${test_ENVIRONMENT}"
                         ENVIRONMENT_MODIFICATION "${environment}" LABELS "runtime;${runtime}" TIMEOUT 900
                         ${test_PROPERTIES})
    set_property(GLOBAL APPEND PROPERTY OCL2SPV_VALUE_TESTS ${name}.${runtime})
  endforeach()
endfunction()

function(ocl2spv_add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;USES;NEEDS")
  add_executable(${name} ${test_SOURCES})
  target_link_libraries(${name} PRIVATE ${test_USES} ocl2spv_harness GTest::gmock GTest::gtest_main)
  # Optimising the tests' own code takes longer than it saves. The harness's test lends the others its headers.
  target_compile_options(${name} PRIVATE -O0)
  if(name STREQUAL harness_test)
    ocl2spv_precompile(${name} LENT <gmock/gmock.h> <gtest/gtest.h> <random>)
  elseif(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${name} REUSE_FROM harness_test)
  endif()
  if(test_NEEDS)
    add_dependencies(${name} ${test_NEEDS})
  endif()
endfunction()

# ocl2spv_add_test(NAME SOURCES files... [USES libraries...] [NEEDS targets to build first...])
#
# A GoogleTest program, bin/NAME, that ctest runs as one process.
function(ocl2spv_add_test name)
  ocl2spv_add_test_program(${name} ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

# ocl2spv_add_runtime_test(NAME [RUNTIMES intel pocl mesa] [ALSO_ON_VULKAN] [ALSO_WITH_DEBUG_INFO] SOURCES files...
#                          [USES libraries...] [NEEDS targets...] [ENVIRONMENT name=value...])
#
# The same for tests that run kernels: one process for each runtime. ALSO_WITH_DEBUG_INFO adds NAME.debug-info.intel.
function(ocl2spv_add_runtime_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "ALSO_ON_VULKAN;ALSO_WITH_DEBUG_INFO" "" "RUNTIMES;SOURCES;USES;NEEDS;ENVIRONMENT")
  ocl2spv_add_test_program(${name} SOURCES ${test_SOURCES} USES ${test_USES} ocl2spv_value_tests NEEDS ${test_NEEDS})
  ocl2spv_add_runtime_command(${name} RUNTIMES ${test_RUNTIMES} ENVIRONMENT ${test_ENVIRONMENT} COMMAND ${name})
  if(test_ALSO_ON_VULKAN)
    ocl2spv_add_runtime_command(${name} RUNTIMES vulkan ENVIRONMENT ${test_ENVIRONMENT} COMMAND ${name})
  endif()
  if(test_ALSO_WITH_DEBUG_INFO)
    ocl2spv_add_runtime_command(${name}.debug-info RUNTIMES intel ENVIRONMENT OCL2SPV_TEST_DEBUG_INFO=1 COMMAND ${name})
    set_property(TEST ${name}.debug-info.intel APPEND PROPERTY LABELS debug-info)
  endif()
endfunction()
