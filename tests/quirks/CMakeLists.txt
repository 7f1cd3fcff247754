add_library(ocl2spv_quirk_cases STATIC case.cpp)
target_link_libraries(ocl2spv_quirk_cases PUBLIC ocl2spv_harness PRIVATE ocl2spv_profile)

add_executable(quirk_probe probe.cpp)
target_link_libraries(quirk_probe PRIVATE ocl2spv_quirk_cases)

# Not a value test: its modules suit one driver each, so they must not be kept for ocloc_test.
ocl2spv_add_test_program(quirks_test SOURCES quirks_test.cpp USES ocl2spv_quirk_cases ocl2spv_ledger NEEDS quirk_probe)
add_test(NAME quirks_table COMMAND quirks_test --gtest_filter=Table.*)
ocl2spv_add_runtime_command(quirks_test COMMAND quirks_test --gtest_filter=Runtime.*)

if(OCL2SPV_OCLOC)
  add_test(NAME quirks_test.ocloc COMMAND quirks_test --gtest_filter=Ocloc.*)
  set_tests_properties(quirks_test.ocloc PROPERTIES ENVIRONMENT "OCL2SPV_OCLOC=${OCL2SPV_OCLOC}" TIMEOUT 900)
else()
  ocl2spv_leave_out_test(quirks_test.ocloc "OCL2SPV_OCLOC is not set")
endif()
set_tests_properties(quirks_test.ocloc PROPERTIES LABELS ocloc)

# A newer Mesa may have lost the fault, so either verdict passes.
if(OCL2SPV_MESA)
  add_test(NAME quirks_script COMMAND "${PROJECT_SOURCE_DIR}/scripts/check-quirks" --build "${PROJECT_BINARY_DIR}"
                                      --driver llvmpipe unnamed-functions)
  set_tests_properties(quirks_script PROPERTIES TIMEOUT 900
                       PASS_REGULAR_EXPRESSION "unnamed-functions +llvmpipe +seen +(still there: crash|not seen)")
else()
  ocl2spv_leave_out_test(quirks_script "OCL2SPV_MESA is not set")
endif()
set_tests_properties(quirks_script PROPERTIES LABELS "runtime;mesa")
