ocl2spv_add_test(mangle_test SOURCES signature_test.cpp USES ocl2spv_mangle)
