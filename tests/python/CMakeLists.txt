if(NOT OCL2SPV_PYTHON)
  ocl2spv_leave_out_test(python_test "OCL2SPV_PYTHON is not set")
  return()
endif()
ocl2spv_add_runtime_command(python_test RUNTIMES intel pocl
                            ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python" "OCL2SPV_BIN=${PROJECT_BINARY_DIR}/bin"
                            COMMAND "${OCL2SPV_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_module.py")
