ocl2spv_add_test(lower SOURCES annotations_test.cpp debug_info_test.cpp refusals_test.cpp)
ocl2spv_add_runtime_test(lower_values SOURCES instructions_test.cpp programs_test.cpp)
