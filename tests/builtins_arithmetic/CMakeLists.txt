ocl2spv_add_runtime_test(builtins_arithmetic USES ocl2spv_ledger SOURCES
                         amd_media_test.cpp batch.cpp common_test.cpp conversion_test.cpp dot_test.cpp
                         instructions_test.cpp integer_test.cpp math_test.cpp mesa_faults.cpp numbers.cpp
                         relational_test.cpp vector_memory_test.cpp)
