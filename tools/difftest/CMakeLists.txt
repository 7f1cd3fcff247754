# The differential tester runs kernels through the harness of the tests.
if(NOT OCL2SPV_BUILD_TESTS)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ocl2spv_difftest ${sources})
set_target_properties(ocl2spv_difftest PROPERTIES OUTPUT_NAME ocl2spv-difftest)
target_compile_definitions(ocl2spv_difftest PRIVATE OCL2SPV_LLVM_TOOLS="${OCL2SPV_LLVM_BINARY_DIR}")
target_link_libraries(ocl2spv_difftest PRIVATE ocl2spv_harness ocl2spv_llvm ${CMAKE_DL_LIBS})
ocl2spv_precompile(ocl2spv_difftest)
