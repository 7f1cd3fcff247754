ocl2spv_add_test(process_test SOURCES child_test.cpp USES ocl2spv_process)
