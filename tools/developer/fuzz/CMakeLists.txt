ocl2spv_add_program(ocl2spv_damage SOURCES damage.cpp USES ocl2spv_sweep ocl2spv_llvm)
add_dependencies(ocl2spv_damage ocl2spv_conform)

if(OCL2SPV_BUILD_TESTS)
  ocl2spv_llvm_config(mutator_archives ${OCL2SPV_LLVM_LINKAGE} --libfiles bitwriter fuzzmutate irreader)
  list(JOIN mutator_archives , mutator_archives)
  ocl2spv_add_program(ocl2spv_mutate SOURCES mutants.cpp pipeline.cpp
                      USES ocl2spv_common ocl2spv_harness "-Wl,--start-group,${mutator_archives},--end-group" ocl2spv_llvm)
endif()

if(NOT OCL2SPV_BUILD_FUZZERS)
  return()
endif()
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "OCL2SPV_BUILD_FUZZERS needs CMAKE_CXX_COMPILER to be Clang.")
endif()

# Only the parsers are instrumented, so that a sanitizer build can hold the fuzzers beside its tests.
foreach(parser builtins command common input mangle profile)
  target_compile_options(ocl2spv_${parser} PRIVATE -fsanitize=fuzzer-no-link)
  target_link_options(ocl2spv_${parser} INTERFACE -fsanitize=fuzzer-no-link)
endforeach()

set(OCL2SPV_FUZZ_SECONDS 10 CACHE STRING "How long the target 'fuzz' runs each fuzzer")
add_custom_target(fuzz)

# Makes the program fuzz_NAME from NAME.cpp, and adds a run from seeds/NAME to the target 'fuzz'.
function(ocl2spv_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "" "USES;SEEDS")
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${fuzzer_USES})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  set(corpus "${CMAKE_CURRENT_BINARY_DIR}/corpus/${name}")
  file(MAKE_DIRECTORY "${corpus}")
  add_custom_target(run_fuzz_${name} DEPENDS ${fuzzer_SEEDS} VERBATIM
                    COMMAND fuzz_${name} -seed=1 -max_total_time=${OCL2SPV_FUZZ_SECONDS} -timeout=10 -verbosity=0
                            -print_funcs=0 -print_final_stats=1 "${corpus}" "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}")
  add_dependencies(fuzz run_fuzz_${name})
endfunction()

set(bitcode_seed "${CMAKE_CURRENT_BINARY_DIR}/corpus/file/module.bc")
add_custom_command(OUTPUT "${bitcode_seed}" DEPENDS seeds/file/module.ll VERBATIM
                   COMMAND "${OCL2SPV_LLVM_BINARY_DIR}/llvm-as" "${CMAKE_CURRENT_SOURCE_DIR}/seeds/file/module.ll"
                           -o "${bitcode_seed}")

ocl2spv_add_fuzzer(command_line USES ocl2spv_command)
target_include_directories(fuzz_command_line PRIVATE ../../user/cli)
ocl2spv_add_fuzzer(file USES ocl2spv_input SEEDS "${bitcode_seed}")
ocl2spv_add_fuzzer(profile USES ocl2spv_profile)
ocl2spv_add_fuzzer(symbol USES ocl2spv_builtins)
