# The command with Clang in it. It is a program of its own so that only runs on source pay for starting Clang.
if(NOT OCL2SPV_READS_SOURCE)
  return()
endif()
ocl2spv_add_program(ocl2spv_clang SOURCES main.cpp static_libc.cpp USES ocl2spv_command ocl2spv_frontend)
target_include_directories(ocl2spv_clang PRIVATE ..)
find_library(OCL2SPV_ZLIB_ARCHIVE libz.a)
find_library(OCL2SPV_ZSTD_ARCHIVE libzstd.a)
if(OCL2SPV_ZLIB_ARCHIVE AND OCL2SPV_ZSTD_ARCHIVE)
  ocl2spv_link_statically(ocl2spv_clang)
endif()
get_target_property(is_static ocl2spv_clang OCL2SPV_FULLY_STATIC)
if(is_static)
  target_link_options(ocl2spv_clang PRIVATE LINKER:--wrap=dlopen,--wrap=dlerror)
  # Whole, since they stand before the archives of LLVM that use them. The linker drops what nothing does.
  target_link_libraries(ocl2spv_clang PRIVATE
                        "$<LINK_LIBRARY:WHOLE_ARCHIVE,${OCL2SPV_ZLIB_ARCHIVE},${OCL2SPV_ZSTD_ARCHIVE}>")
endif()
install(TARGETS ocl2spv_clang RUNTIME)
