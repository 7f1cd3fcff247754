# Rewrites that give a device more than it has.
ocl2spv_add_runtime_test(adapt_values_test ALSO_ON_VULKAN SOURCES aggregation_test.cpp generic_pointers_test.cpp gpu_code_test.cpp
                                                   ordinary_programs_test.cpp
                         USES ocl2spv_profile)
ocl2spv_add_test(adapt_forms_test SOURCES aggregation_forms_test.cpp generic_forms_test.cpp gpu_forms_test.cpp
                                          ordinary_forms_test.cpp)
