if(NOT OCL2SPV_READS_SOURCE)
  return()
endif()
ocl2spv_add_part(frontend USES ocl2spv_dialect ocl2spv_input ocl2spv_support ocl2spv_libclang)
# Only Clang's archives, which come later, ask for what no_polly.cpp defines.
target_link_options(ocl2spv_frontend INTERFACE LINKER:--undefined=_Z18getPollyPluginInfov)

# The headers that an OpenCL source can use are built in: those of OpenCL, and C's freestanding ones.
file(GLOB headers RELATIVE "${OCL2SPV_CLANG_HEADERS_DIR}" "${OCL2SPV_CLANG_HEADERS_DIR}/*.h")
list(FILTER headers INCLUDE REGEX "^(opencl-c.*|(__)?(std|float).*|limits.h|iso646.h)$")
list(TRANSFORM headers REPLACE ".+" "OCL2SPV_FILE(\"\\0\", \"${OCL2SPV_CLANG_HEADERS_DIR}/\\0\")\n")
set(extensions "${CMAKE_CURRENT_SOURCE_DIR}/extensions.cl")
string(JOIN "" headers ${headers} "OCL2SPV_FILE(\"ocl2spv-extensions.h\", \"${extensions}\")\n")
file(CONFIGURE OUTPUT built_in_headers.inc CONTENT "${headers}" @ONLY)
target_include_directories(ocl2spv_frontend PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
set_property(SOURCE files.cpp PROPERTY OBJECT_DEPENDS "${OCL2SPV_CLANG_HEADERS_DIR}/opencl-c.h" "${extensions}")
