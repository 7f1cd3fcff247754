ocl2spv_add_test(vulkan_form_test SOURCES form_test.cpp clspv_test.cpp USES cli_test_shell NEEDS ocl2spv_cli)

ocl2spv_add_runtime_test(vulkan_values_test RUNTIMES vulkan ENVIRONMENT ${OCL2SPV_NARROW_MESA}
                         SOURCES math_test.cpp memory_test.cpp programs.cpp)
if(TARGET ocl2spv_vulkan_driver)
  add_dependencies(vulkan_values_test ocl2spv-bench-radv)
endif()
