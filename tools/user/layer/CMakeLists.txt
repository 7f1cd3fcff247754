find_package(OpenCL)
if(NOT OpenCL_FOUND OR NOT OCL2SPV_READS_SOURCE)
  return()
endif()

add_library(ocl2spv_layer MODULE builds.cpp command.cpp compiler.cpp devices.cpp kernel_facts.cpp kernels.cpp layer.cpp
                                 links.cpp objects.cpp options.cpp order.cpp programs.cpp queries.cpp)
target_compile_definitions(ocl2spv_layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_include_directories(ocl2spv_layer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(ocl2spv_layer PRIVATE ocl2spv_common ocl2spv_source)
# A guest in another's process brings its own C++ library, and shows nothing of it.
target_link_options(ocl2spv_layer PRIVATE ${OCL2SPV_OWN_CXX_LIBRARY} LINKER:--exclude-libs,ALL)
# Its state and that library's last as long as the process, so each unloading would leak them.
target_link_options(ocl2spv_layer PRIVATE LINKER:-z,nodelete)
install(TARGETS ocl2spv_layer LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
