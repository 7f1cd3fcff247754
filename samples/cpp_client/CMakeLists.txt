cmake_minimum_required(VERSION 3.25)
project(cpp_client LANGUAGES CXX)

if(NOT TARGET ocl2spv::ocl2spv)
  find_package(ocl2spv REQUIRED)
endif()
find_package(OpenCL REQUIRED)

add_executable(cpp_client main.cpp)
target_compile_features(cpp_client PRIVATE cxx_std_20)
target_link_libraries(cpp_client PRIVATE ocl2spv::ocl2spv OpenCL::OpenCL)
