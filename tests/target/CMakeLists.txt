ocl2spv_add_test(target_test SOURCES environment_test.cpp profile_test.cpp reports_test.cpp rules_test.cpp
                 USES ocl2spv_profile NEEDS ocl2spv-profile)
ocl2spv_add_runtime_test(target_device_test SOURCES device_test.cpp USES ocl2spv_profile NEEDS ocl2spv-profile)
