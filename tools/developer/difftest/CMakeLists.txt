file(GLOB sources CONFIGURE_DEPENDS *.cpp)
ocl2spv_add_program(ocl2spv_difftest SOURCES ${sources} USES ocl2spv_common ocl2spv_harness ocl2spv_llvm ${CMAKE_DL_LIBS})
target_compile_definitions(ocl2spv_difftest PRIVATE OCL2SPV_LLVM_TOOLS="${OCL2SPV_LLVM_BINARY_DIR}")
ocl2spv_precompile(ocl2spv_difftest)
