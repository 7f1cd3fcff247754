ocl2spv_llvm_config(bitcode_writer ${OCL2SPV_LLVM_LINKAGE} --libfiles bitwriter)
ocl2spv_add_test(input_test SOURCES files_test.cpp limits_test.cpp linking_test.cpp objects_test.cpp reading.cpp
                 roots_test.cpp USES ${bitcode_writer} ocl2spv_input)
ocl2spv_add_runtime_test(input_values_test ALSO_ON_VULKAN SOURCES constructors_test.cpp old_clang_test.cpp)
