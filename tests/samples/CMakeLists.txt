# The samples load a driver in the usual way, and PoCL then crashes on a shared LLVM: see docs/guide/installing.md.
set(runtimes intel mesa)
if(NOT OCL2SPV_SHARED_LLVM)
  list(APPEND runtimes pocl)
endif()
ocl2spv_add_runtime_test(samples_test RUNTIMES ${runtimes} SOURCES samples_test.cpp NEEDS c_client cpp_client ocl2spv_cli)
