find_library(OCL2SPV_SPIRV_TOOLS_LIBRARY NAMES libSPIRV-Tools.a SPIRV-Tools REQUIRED)
find_path(OCL2SPV_SPIRV_TOOLS_DIR spirv-tools/libspirv.h REQUIRED)
add_library(ocl2spv_spirv_tools INTERFACE)
target_include_directories(ocl2spv_spirv_tools SYSTEM INTERFACE "${OCL2SPV_SPIRV_TOOLS_DIR}")
target_link_libraries(ocl2spv_spirv_tools INTERFACE "${OCL2SPV_SPIRV_TOOLS_LIBRARY}")

ocl2spv_add_part(validate USES ocl2spv_builtins ocl2spv_inspect ocl2spv_spirv_tools)
