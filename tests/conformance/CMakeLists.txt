if(NOT TARGET ocl2spv_conform)
  return()
endif()

ocl2spv_add_test(conformance_test SOURCES runner_test.cpp text_test.cpp USES ocl2spv_sweep ocl2spv_llvm
                 NEEDS ocl2spv_conform)
ocl2spv_add_test(damage_test SOURCES damage_test.cpp NEEDS ocl2spv_damage)
ocl2spv_add_test(mutate_test SOURCES mutate_test.cpp NEEDS ocl2spv_mutate)

if(NOT TARGET ocl2spv_coverage)
  ocl2spv_leave_out_test(header_coverage "libclang-cpp is not installed")
  return()
endif()
add_test(NAME header_coverage COMMAND ocl2spv_coverage --no-progress)
set_tests_properties(header_coverage PROPERTIES TIMEOUT 900 PROCESSORS 2)
ocl2spv_add_test(coverage_test SOURCES coverage_test.cpp NEEDS ocl2spv_coverage)

# LLVM's reader is expected to crash on some copies. That must stay a plain signal, since any report counts as a fault.
set_tests_properties(damage_test PROPERTIES ENVIRONMENT_MODIFICATION
                     "ASAN_OPTIONS=string_append::handle_segv=0:allocator_may_return_null=1")
