# None of these is installed. All but the fuzzers need the harness of the tests.
if(OCL2SPV_BUILD_TESTS)
  ocl2spv_add_subdirectories()
elseif(OCL2SPV_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()
