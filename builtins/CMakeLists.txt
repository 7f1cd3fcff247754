ocl2spv_add_part(builtins USES ocl2spv_mangle ocl2spv_spirv)

# Each file of fallbacks is compiled for both widths of an address, and built in as bitcode.
find_program(OCL2SPV_CLANG NAMES clang PATHS "${OCL2SPV_LLVM_BINARY_DIR}" NO_DEFAULT_PATH)
find_program(OCL2SPV_CLANG NAMES clang-${OCL2SPV_LLVM_MAJOR} REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS */*.cl)
file(GLOB shared CONFIGURE_DEPENDS */*.inc)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  set(triples spir spir64)
  if(name STREQUAL exact)
    set(triples spir64)  # Only Vulkan needs it.
  endif()
  foreach(triple IN LISTS triples)
    set(bitcode "${CMAKE_CURRENT_BINARY_DIR}/${name}.${triple}.bc")
    add_custom_command(
      OUTPUT "${bitcode}"
      COMMAND "${OCL2SPV_CLANG}" --no-default-config --target=${triple} -cl-std=CL3.0 -O2 -Wall -Werror -Wno-unused-function
              -fno-strict-aliasing -fno-unroll-loops -fno-vectorize -fno-slp-vectorize -c -emit-llvm "${source}" -o "${bitcode}"
      DEPENDS "${source}" ${shared}
      VERBATIM)
    list(APPEND modules "${bitcode}")
    string(APPEND entries "OCL2SPV_FILE(\"${name}.${triple}\", \"${bitcode}\")\n")
  endforeach()
endforeach()

# Vulkan's math comes from libclc. Its build for NVPTX is the one that is plain IR.
find_file(OCL2SPV_LIBCLC_BITCODE nvptx64--.bc PATH_SUFFIXES lib/clc lib64/clc share/clc)
if(OCL2SPV_LIBCLC_BITCODE)
  foreach(type float double)
    set(bitcode "${CMAKE_CURRENT_BINARY_DIR}/libclc_${type}.bc")
    add_custom_command(
      OUTPUT "${bitcode}"
      COMMAND "${CMAKE_COMMAND}" "-DLIBCLC=${OCL2SPV_LIBCLC_BITCODE}" -DTYPE=${type} "-DTOOLS=${OCL2SPV_LLVM_BINARY_DIR}"
              "-DOUTPUT=${bitcode}" -P "${CMAKE_CURRENT_SOURCE_DIR}/math/ExtractLibclc.cmake"
      DEPENDS "${OCL2SPV_LIBCLC_BITCODE}" math/ExtractLibclc.cmake
      VERBATIM)
    list(APPEND modules "${bitcode}")
    string(APPEND entries "OCL2SPV_FILE(\"libclc_${type}.spir64\", \"${bitcode}\")\n")
  endforeach()
else()
  message(WARNING "Modules for Vulkan will have no math functions: install libclc-22, or set OCL2SPV_LIBCLC_BITCODE.")
endif()
file(CONFIGURE OUTPUT fallback_code.inc CONTENT "${entries}" @ONLY)
target_include_directories(ocl2spv_builtins PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
set_source_files_properties(registry/fallback_code.cpp PROPERTIES OBJECT_DEPENDS "${modules}"
                                                                  SKIP_UNITY_BUILD_INCLUSION ON)
