ocl2spv_add_test_program(layer_test SOURCES layer_test.cpp NEEDS ocl2spv_layer ocl2spv_cli)
ocl2spv_add_runtime_command(layer_test COMMAND layer_test ENVIRONMENT "OPENCL_LAYERS=$<TARGET_FILE:ocl2spv_layer>")
ocl2spv_add_test(layer_loader_test SOURCES loader_test.cpp USES ${CMAKE_DL_LIBS} NEEDS ocl2spv_layer)
