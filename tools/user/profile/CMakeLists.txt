find_package(OpenCL)
if(NOT OpenCL_FOUND)
  message(STATUS "Not building ocl2spv-profile: it needs ocl-icd-opencl-dev")
  return()
endif()

ocl2spv_add_program(ocl2spv-profile SOURCES clinfo.cpp main.cpp ocloc.cpp USES ocl2spv_common ocl2spv_profile OpenCL::OpenCL)
# A runtime may bring a newer libstdc++, which cannot load once the system one is in the process.
target_link_options(ocl2spv-profile PRIVATE ${OCL2SPV_OWN_CXX_LIBRARY})
install(TARGETS ocl2spv-profile)
