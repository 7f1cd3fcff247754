find_package(GTest REQUIRED)
find_package(OpenCL REQUIRED)

include(support/Tests.cmake)
ocl2spv_add_subdirectories(support)
