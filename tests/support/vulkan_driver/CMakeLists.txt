find_package(Vulkan 1.3)
if(NOT Vulkan_FOUND)
  message(STATUS "Not building the OpenCL driver on Vulkan: it needs libvulkan-dev")
  return()
endif()

# Neither target links a part of ocl2spv: they judge a module by what it says of itself.
set(profile "${PROJECT_SOURCE_DIR}/tools/user/profile")
add_library(ocl2spv_vulkan_host STATIC gpu.cpp pipelines.cpp reflection.cpp "${profile}/vulkan_device.cpp")
target_include_directories(ocl2spv_vulkan_host PUBLIC .. "${profile}" "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(ocl2spv_vulkan_host PUBLIC Vulkan::Vulkan PRIVATE ocl2spv_spirv_headers)

add_library(ocl2spv_vulkan_driver MODULE icd.cpp launch.cpp memory.cpp memory_calls.cpp platform_calls.cpp printf.cpp
            program_calls.cpp)
target_compile_definitions(ocl2spv_vulkan_driver PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_include_directories(ocl2spv_vulkan_driver SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_link_libraries(ocl2spv_vulkan_driver PRIVATE ocl2spv_vulkan_host)

# Compiling these takes longer than running them.
foreach(target ocl2spv_vulkan_host ocl2spv_vulkan_driver)
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON
                        UNITY_BUILD_BATCH_SIZE 0)
endforeach()
