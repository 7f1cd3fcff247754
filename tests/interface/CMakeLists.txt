ocl2spv_add_test(interface_test SOURCES devices_test.cpp kernels_test.cpp symbols_test.cpp)
ocl2spv_add_runtime_test(interface_values SOURCES argument_values_test.cpp link_values_test.cpp target_values_test.cpp)
ocl2spv_add_runtime_command(interface_values RUNTIMES vulkan COMMAND interface_values
                            --gtest_filter=-LinkValues.*:*.GlobalConstantsAre*:*.DefaultDebugInformation*)
