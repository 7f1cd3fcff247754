# What SYCL, HIP, OpenMP and other front ends write, and OpenCL C does not.
ocl2spv_add_runtime_test(producers_values_test ALSO_ON_VULKAN
                         SOURCES ../legalize/kernel.cpp bfloat_test.cpp constructs_test.cpp function_pointers_test.cpp
                         USES ocl2spv_llvm)
ocl2spv_add_test(producers_forms_test SOURCES ../legalize/kernel.cpp debug_formats_test.cpp extensions_test.cpp
                                              offload_test.cpp pointer_forms_test.cpp NEEDS ocl2spv_cli)
if(OCL2SPV_LLVM_SPIRV)
  set_tests_properties(producers_forms_test PROPERTIES ENVIRONMENT "OCL2SPV_LLVM_SPIRV=${OCL2SPV_LLVM_SPIRV}")
endif()
foreach(test producers_values_test producers_forms_test)
  target_include_directories(${test} PRIVATE ../legalize)
endforeach()

if(OCL2SPV_DPCPP)
  ocl2spv_add_test_program(dpcpp_test SOURCES dpcpp_test.cpp NEEDS ocl2spv_cli)
  foreach(part Optimised Unoptimised)
    add_test(NAME dpcpp_test.${part} COMMAND dpcpp_test --gtest_filter=*/${part})
    set_tests_properties(dpcpp_test.${part} PROPERTIES ENVIRONMENT "OCL2SPV_DPCPP=${OCL2SPV_DPCPP}" LABELS dpcpp
                                                       TIMEOUT 900)
  endforeach()
else()
  ocl2spv_leave_out_test(dpcpp_test "OCL2SPV_DPCPP is not set")
endif()

if(OCL2SPV_LLVM_SPIRV)
  ocl2spv_add_test_program(libclc_test SOURCES libclc_test.cpp NEEDS ocl2spv_cli)
  ocl2spv_add_runtime_command(libclc_test RUNTIMES mesa ENVIRONMENT "OCL2SPV_LLVM_SPIRV=${OCL2SPV_LLVM_SPIRV}"
                              COMMAND libclc_test --gtest_filter=Libclc.*)
else()
  ocl2spv_leave_out_test(libclc_test "OCL2SPV_LLVM_SPIRV is not set")
endif()
