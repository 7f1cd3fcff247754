ocl2spv_add_test_program(ocloc_test SOURCES ocloc_test.cpp)

# It compiles the modules that the value tests have kept, so it is added once those tests are known.
function(ocl2spv_add_ocloc_test)
  get_property(value_tests GLOBAL PROPERTY OCL2SPV_VALUE_TESTS)
  if(NOT OCL2SPV_OCLOC)
    ocl2spv_leave_out_test(ocloc_test "OCL2SPV_OCLOC is not set")
  elseif(NOT value_tests)
    ocl2spv_leave_out_test(ocloc_test "it needs the modules of the tests that run kernels")
  else()
    add_test(NAME ocloc_test COMMAND ocloc_test)
    set_tests_properties(ocloc_test PROPERTIES ENVIRONMENT "OCL2SPV_OCLOC=${OCL2SPV_OCLOC}" DEPENDS "${value_tests}"
                         PROCESSORS 2 TIMEOUT 7200)
  endif()
  set_tests_properties(ocloc_test PROPERTIES LABELS ocloc)
endfunction()
cmake_language(DEFER DIRECTORY "${PROJECT_SOURCE_DIR}/tests" CALL ocl2spv_add_ocloc_test)
