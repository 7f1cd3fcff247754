cmake_minimum_required(VERSION 3.25)
project(ocl2spv_layer LANGUAGES CXX)

if(NOT TARGET ocl2spv::static)
  find_package(ocl2spv REQUIRED)
endif()
find_package(OpenCL REQUIRED)

add_library(ocl2spv_layer MODULE compiler.cpp layer.cpp programs.cpp)
set_target_properties(ocl2spv_layer PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_compile_features(ocl2spv_layer PRIVATE cxx_std_20)
target_compile_definitions(ocl2spv_layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_include_directories(ocl2spv_layer SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(ocl2spv_layer PRIVATE ocl2spv::static)
# A guest in another's process brings its own C++ library, and shows nothing of it.
target_link_options(ocl2spv_layer PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL,--gc-sections)
# Its state and that library's last as long as the process, so each unloading would leak them.
target_link_options(ocl2spv_layer PRIVATE LINKER:-z,nodelete)
