# A project of somebody else's. check-package copies it, and the samples beside it, out of the checkout.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX)

if(GIT_URL)
  include(FetchContent)
  set(OCL2SPV_BUILD_TOOLS OFF)
  FetchContent_Declare(ocl2spv GIT_REPOSITORY "${GIT_URL}" GIT_TAG "${GIT_TAG}")
  FetchContent_MakeAvailable(ocl2spv)
else()
  find_package(ocl2spv 0.1 REQUIRED)
  add_executable(embedded embedded.c)
  ocl2spv_embed_kernels(embedded SOURCES samples/sum_of_squares.cl)
endif()

add_subdirectory(samples/c_client)
add_subdirectory(samples/cpp_client)

find_package(OpenCL REQUIRED)
add_executable(static_c_client samples/c_client/main.c)
target_link_libraries(static_c_client PRIVATE ocl2spv::static OpenCL::OpenCL)
