# The source API, as the shared library has it.
ocl2spv_add_test(source_api_test SOURCES build_test.cpp c_calls_test.cpp cache_test.cpp host_test.cpp guard_test.cpp
                 USES ocl2spv::source NEEDS ocl2spv_helper ocl2spv_source_helper ocl2spv_cli)
# An exception cannot pass through two unwinders, as it would under ASan if the test had one of its own.
set_target_properties(source_api_test PROPERTIES OCL2SPV_SYSTEM_CXX ON)
# Linked from the parts, since Intel's runtime cannot load beside the system's C++ library.
ocl2spv_add_runtime_test(source_values_test SOURCES values_test.cpp USES ocl2spv_source)
