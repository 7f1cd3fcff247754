# A folder for each family, as in the registry. A test program holds the files that are written with one kit.
add_library(ocl2spv_ledger STATIC ledger/ledger.cpp ledger/entries.cpp ledger/pages.cpp ledger/rows.cpp)
target_include_directories(ocl2spv_ledger PUBLIC .)
target_link_libraries(ocl2spv_ledger PRIVATE ocl2spv_harness ocl2spv_lower GTest::gtest)

function(ocl2spv_add_kit name)
  list(TRANSFORM ARGN PREPEND kits/)
  add_library(${name} OBJECT ${ARGN})
  list(GET ARGN 0 first)
  cmake_path(GET first PARENT_PATH folder)
  target_include_directories(${name} PUBLIC ${folder})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PUBLIC ocl2spv_ledger ocl2spv_harness GTest::gmock)
endfunction()

ocl2spv_add_kit(lanes_kit lanes/batch.cpp lanes/mesa_faults.cpp lanes/numbers.cpp)
ocl2spv_add_runtime_test(builtins_lane_values ALSO_ON_VULKAN USES lanes_kit ENVIRONMENT ${OCL2SPV_NARROW_MESA} SOURCES
                         conversion/conversion_test.cpp conversion/short_floats_test.cpp dot/dot_test.cpp
                         instructions/instructions_test.cpp
                         integer/amd_media_test.cpp integer/integer_test.cpp math/common_test.cpp math/math_test.cpp
                         memory/vector_memory_test.cpp relational/relational_test.cpp)

ocl2spv_add_kit(groups_kit groups/atomic_checks.cpp groups/batch.cpp groups/numbers.cpp groups/operands.cpp)
ocl2spv_add_runtime_test(builtins_group_values ALSO_ON_VULKAN USES groups_kit SOURCES
                         atomics/atomics_test.cpp atomics/llvm_atomics_test.cpp barriers/barriers_test.cpp
                         groups/block_io_test.cpp groups/group_arithmetic_test.cpp groups/groups_test.cpp
                         groups/fallback_shapes_test.cpp halves/halves_test.cpp)
# The same checks of the fallbacks, on the runtime that has each builtin too.
ocl2spv_add_runtime_command(builtins_lane_values.bare RUNTIMES intel ENVIRONMENT OCL2SPV_TEST_BARE=1
                            COMMAND
                            builtins_lane_values --gtest_filter=Conversion.*:Common.*:Math.*Functions*:Relational.F*:Selection.*:*.Extended*:*.IntegerDot*:*.LoadsAndStores:-*Native*)
ocl2spv_add_runtime_command(builtins_group_values.bare RUNTIMES intel ENVIRONMENT OCL2SPV_TEST_BARE=1 COMMAND
                            builtins_group_values --gtest_filter=Group*:BlockIo.*:*.C11Fetches:*.FloatsAndPointers:-*.Images)
ocl2spv_add_test(builtins_group_operands USES groups_kit SOURCES
                 atomics/memory_model_test.cpp atomics/targets_test.cpp groups/group_operands_test.cpp
                 registry/fallbacks_test.cpp)

ocl2spv_add_kit(spellings_kit spellings/sources.cpp)
ocl2spv_add_runtime_test(builtins_spelled_values ALSO_ON_VULKAN ALSO_WITH_DEBUG_INFO USES spellings_kit SOURCES
                         kits/spellings/fixture.cpp kits/spellings/images.cpp clock/clock_test.cpp
                         enqueue/enqueue_test.cpp images/chosen_objects_test.cpp images/image_access_test.cpp
                         images/image_queries_test.cpp images/samplers_test.cpp memory/address_spaces_test.cpp
                         memory/async_copies_test.cpp memory/box_copies_test.cpp
                         pipes/pipes_test.cpp printing/chosen_strings_test.cpp
                         printing/printing_test.cpp work_items/work_items_test.cpp)
ocl2spv_add_test(builtins_spelled_operands USES spellings_kit SOURCES
                 images/image_operands_test.cpp matrices/intel_names_test.cpp matrices/matrices_test.cpp
                 barriers/named_barriers_test.cpp registry/other_operands_test.cpp registry/refusals_test.cpp)

ocl2spv_add_test(builtins_registry USES ocl2spv_builtins ocl2spv_ledger SOURCES
                 registry/declarations_test.cpp registry/output_test.cpp registry/reference_test.cpp
                 registry/resolve_test.cpp)

# These two read what the others have entered.
get_property(entering DIRECTORY PROPERTY TESTS)
ocl2spv_add_test_program(builtins_ledger SOURCES ledger/ledger_test.cpp USES ocl2spv_builtins ocl2spv_ledger)
ocl2spv_add_test_program(builtins_swap_sweep SOURCES ledger/swap_sweep.cpp USES ocl2spv_builtins ocl2spv_ledger)
if(OCL2SPV_INTEL_VENDORS AND OCL2SPV_POCL_VENDORS AND OCL2SPV_MESA AND OCL2SPV_VULKAN)
  add_test(NAME builtins_ledger COMMAND builtins_ledger)
  add_test(NAME builtins_swap_sample COMMAND builtins_swap_sweep --gtest_filter=*/hypot:*/atomic_xor:*/get_group_id)
  set_tests_properties(builtins_ledger builtins_swap_sample PROPERTIES DEPENDS "${entering}")
else()
  ocl2spv_leave_out_test(builtins_ledger "it needs the results of all four runtimes")
endif()

# Their files give the same names to their kernels and tables.
set_target_properties(builtins_lane_values builtins_spelled_values PROPERTIES UNITY_BUILD OFF)
