find_package(OpenCL)
if(NOT OpenCL_FOUND)
  message(STATUS "Not building ocl2spv-profile: it needs ocl-icd-opencl-dev")
  return()
endif()

ocl2spv_add_program(ocl2spv-profile SOURCES clinfo.cpp main.cpp ocloc.cpp vulkan_loader.cpp
                    USES ocl2spv_common ocl2spv_profile OpenCL::OpenCL)
# Only the headers are needed, since the program loads Vulkan itself.
find_package(Vulkan QUIET)
if(Vulkan_VERSION VERSION_GREATER_EQUAL 1.3)
  target_sources(ocl2spv-profile PRIVATE vulkan_device.cpp)
  target_compile_definitions(ocl2spv-profile PRIVATE OCL2SPV_HAS_VULKAN)
  target_include_directories(ocl2spv-profile SYSTEM PRIVATE ${Vulkan_INCLUDE_DIR})
  target_link_libraries(ocl2spv-profile PRIVATE ${CMAKE_DL_LIBS})
else()
  message(STATUS "Building ocl2spv-profile without --vulkan: it needs libvulkan-dev")
endif()
# A runtime may bring a newer libstdc++, which cannot load once the system one is in the process.
target_link_options(ocl2spv-profile PRIVATE ${OCL2SPV_OWN_CXX_LIBRARY})
install(TARGETS ocl2spv-profile)
