add_library(cli_test_shell STATIC shell.cpp)
target_link_libraries(cli_test_shell PUBLIC ocl2spv_harness GTest::gmock)

ocl2spv_add_test(cli_test SOURCES command_line_test.cpp embed_kernels_test.cpp fallbacks_test.cpp inspection_test.cpp isolation_test.cpp
                                  llvm_spirv_test.cpp output_test.cpp safety_test.cpp source_test.cpp
                 USES cli_test_shell ocl2spv_command NEEDS ocl2spv_cli)
target_include_directories(cli_test PRIVATE "${PROJECT_SOURCE_DIR}/tools/user")

ocl2spv_add_runtime_test(cli_kernels_test SOURCES kernels_test.cpp USES cli_test_shell NEEDS ocl2spv_cli)
