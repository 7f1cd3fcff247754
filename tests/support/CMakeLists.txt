file(GLOB sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(ocl2spv_harness STATIC ${sources})
ocl2spv_precompile(ocl2spv_harness)
set_target_properties(ocl2spv_harness PROPERTIES OPTIMIZE_DEPENDENCIES ON)
target_include_directories(ocl2spv_harness PUBLIC . "${PROJECT_SOURCE_DIR}/include")
target_compile_definitions(ocl2spv_harness PUBLIC CL_TARGET_OPENCL_VERSION=300 OCL2SPV_LLVM_MAJOR=${OCL2SPV_LLVM_MAJOR})
target_link_libraries(ocl2spv_harness PUBLIC ocl2spv_translate ocl2spv_validate ocl2spv_spirv_headers OpenCL::OpenCL
                      PRIVATE ocl2spv_process ocl2spv_profile)
# A runtime cannot load the newer libstdc++ that it was built with once the system's is in the process.
target_link_options(ocl2spv_harness INTERFACE
                    "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:OCL2SPV_SYSTEM_CXX>>>:${OCL2SPV_OWN_CXX_LIBRARY}>")
set_property(SOURCE harness/paths.cpp PROPERTY COMPILE_DEFINITIONS
             OCL2SPV_SOURCE_DIR="${PROJECT_SOURCE_DIR}" OCL2SPV_BINARY_DIR="${PROJECT_BINARY_DIR}"
             OCL2SPV_SPIRV_VAL="${OCL2SPV_SPIRV_VAL}" OCL2SPV_LLVM_TOOLS="${OCL2SPV_LLVM_BINARY_DIR}"
             OCL2SPV_SHARED_LLVM=$<BOOL:${OCL2SPV_SHARED_LLVM}>)

add_library(ocl2spv_value_tests OBJECT value_tests_main.cpp)
target_link_libraries(ocl2spv_value_tests PRIVATE ocl2spv_harness GTest::gmock)

if(NOT OCL2SPV_SPIRV_VAL)
  ocl2spv_leave_out_test(current_spirv_val "OCL2SPV_SPIRV_VAL is not set")
endif()

ocl2spv_add_runtime_test(harness_test SOURCES harness_test.cpp)
add_subdirectory(vulkan_driver)
