# Clang, for OpenCL source: ocl2spv_libclang is linked as LLVM is, and ocl2spv_shared_clang is always shared.
if(NOT OCL2SPV_BUILD_SOURCE)
  return()
endif()
find_path(OCL2SPV_CLANG_INCLUDE_DIR clang/Frontend/CompilerInstance.h PATHS "${OCL2SPV_LLVM_INCLUDE_DIR}" NO_DEFAULT_PATH)
# Some distributions keep these under lib although their libraries are in lib64.
find_path(OCL2SPV_CLANG_HEADERS_DIR opencl-c.h PATHS "${OCL2SPV_LLVM_LIBRARY_DIR}" "${OCL2SPV_LLVM_BINARY_DIR}/../lib"
          PATH_SUFFIXES clang/${OCL2SPV_LLVM_MAJOR}/include NO_DEFAULT_PATH)
find_library(OCL2SPV_CLANG_LIBRARY clang-cpp PATHS "${OCL2SPV_LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
find_library(OCL2SPV_LLVM_SHARED_LIBRARY LLVM PATHS "${OCL2SPV_LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
if(NOT OCL2SPV_CLANG_INCLUDE_DIR OR NOT OCL2SPV_CLANG_HEADERS_DIR OR (OCL2SPV_SHARED_LLVM AND NOT OCL2SPV_CLANG_LIBRARY)
   OR (NOT OCL2SPV_SHARED_LLVM AND NOT EXISTS "${OCL2SPV_LLVM_LIBRARY_DIR}/libclangCodeGen.a"))
  message(WARNING "ocl2spv will not read OpenCL source: install libclang-${OCL2SPV_LLVM_MAJOR}-dev and "
                  "libclang-cpp${OCL2SPV_LLVM_MAJOR}-dev for that.")
  return()
endif()

set(OCL2SPV_READS_SOURCE ON)
block()
  ocl2spv_llvm_config(has_rtti --has-rtti)
  foreach(target ocl2spv_libclang ocl2spv_shared_clang)
    add_library(${target} INTERFACE)
    target_include_directories(${target} SYSTEM INTERFACE "${OCL2SPV_LLVM_INCLUDE_DIR}")
    if(NOT has_rtti)
      target_compile_options(${target} INTERFACE -fno-rtti)
    endif()
  endforeach()
  target_link_libraries(ocl2spv_shared_clang INTERFACE "${OCL2SPV_CLANG_LIBRARY}" "${OCL2SPV_LLVM_SHARED_LIBRARY}")

  if(OCL2SPV_SHARED_LLVM)
    target_link_libraries(ocl2spv_libclang INTERFACE "${OCL2SPV_CLANG_LIBRARY}" ocl2spv_llvm)
  else()
    # The linker takes only what is used, and no back end is among them: SPIR has none.
    file(GLOB archives "${OCL2SPV_LLVM_LIBRARY_DIR}/libclang[A-Z]*.a")
    ocl2spv_llvm_config(llvm --link-static --libfiles abi bitwriter coverage frontenddriver frontendhlsl frontendopenmp
                        irprinter lto option passes plugins windowsdriver)
    list(FILTER llvm EXCLUDE REGEX libPolly)  # See src/frontend/no_polly.cpp.
    list(JOIN archives , archives)
    list(JOIN llvm , llvm)
    target_link_libraries(ocl2spv_libclang INTERFACE "-Wl,--start-group,${archives},${llvm},--end-group" ocl2spv_llvm)
  endif()
endblock()
