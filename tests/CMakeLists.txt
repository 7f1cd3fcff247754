find_package(GTest REQUIRED)
find_package(OpenCL REQUIRED)

set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_SOURCE_DIR}/support/Environment.cmake")
include(support/Tests.cmake)
ocl2spv_add_subdirectories(support)
