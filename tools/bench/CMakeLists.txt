if(NOT OCL2SPV_BUILD_TESTS)
  return()
endif()

# Linked as LLVM's own documentation suggests, so that it stands for any translator built on LLVM's reader.
add_executable(ocl2spv-floor floor.cpp)
target_link_libraries(ocl2spv-floor PRIVATE ocl2spv_llvm)

add_executable(ocl2spv-bench processes.cpp measure.cpp plot.cpp)
add_dependencies(ocl2spv-bench ocl2spv-floor ocl2spv_cli)

add_executable(ocl2spv-bench-library library.cpp)
target_link_libraries(ocl2spv-bench-library PRIVATE ocl2spv_harness)

add_executable(ocl2spv-bench-kernels kernels.cpp)
target_link_libraries(ocl2spv-bench-kernels PRIVATE ocl2spv_harness)
