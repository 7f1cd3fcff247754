cmake_minimum_required(VERSION 3.25)
project(c_client LANGUAGES C)

if(NOT TARGET ocl2spv::ocl2spv)
  find_package(ocl2spv REQUIRED)
endif()
find_package(OpenCL REQUIRED)

add_executable(c_client main.c)
target_link_libraries(c_client PRIVATE ocl2spv::ocl2spv OpenCL::OpenCL)

if(TARGET ocl2spv::source)
  add_executable(source_client main.c)
  target_compile_definitions(source_client PRIVATE FROM_SOURCE)
  target_link_libraries(source_client PRIVATE ocl2spv::source OpenCL::OpenCL)
endif()
