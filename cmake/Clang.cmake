# Clang, for OpenCL source: ocl2spv_static_clang is its archives, and ocl2spv_shared_clang its shared library.
if(NOT OCL2SPV_BUILD_SOURCE)
  return()
endif()
find_path(OCL2SPV_CLANG_INCLUDE_DIR clang/Frontend/CompilerInstance.h PATHS "${OCL2SPV_LLVM_INCLUDE_DIR}" NO_DEFAULT_PATH)
find_path(OCL2SPV_CLANG_HEADERS_DIR opencl-c.h PATHS "${OCL2SPV_LLVM_LIBRARY_DIR}/clang/22/include" NO_DEFAULT_PATH)
if(NOT OCL2SPV_CLANG_INCLUDE_DIR OR NOT OCL2SPV_CLANG_HEADERS_DIR
   OR NOT EXISTS "${OCL2SPV_LLVM_LIBRARY_DIR}/libclangCodeGen.a")
  message(WARNING "ocl2spv will not read OpenCL source: install libclang-22-dev and libclang-common-22-dev for that.")
  return()
endif()

set(OCL2SPV_READS_SOURCE ON)
block()
  ocl2spv_llvm_config(has_rtti --has-rtti)
  foreach(kind static shared)
    add_library(ocl2spv_${kind}_clang INTERFACE)
    target_include_directories(ocl2spv_${kind}_clang SYSTEM INTERFACE "${OCL2SPV_LLVM_INCLUDE_DIR}")
    if(NOT has_rtti)
      target_compile_options(ocl2spv_${kind}_clang INTERFACE -fno-rtti)
    endif()
  endforeach()

  # No back end is among them: SPIR has none.
  set(archives CodeGen Driver Frontend Options Parse Serialization Sema APINotes Edit AnalysisLifetimeSafety Analysis
               ASTMatchers AST Support Lex Basic)
  list(TRANSFORM archives REPLACE ".+" "${OCL2SPV_LLVM_LIBRARY_DIR}/libclang\\0.a")
  ocl2spv_llvm_config(llvm --link-static --libfiles bitwriter coverage frontenddriver frontendhlsl frontendopenmp
                      irprinter lto option passes plugins windowsdriver)
  list(FILTER llvm EXCLUDE REGEX libPolly)  # See src/frontend/no_polly.cpp.
  list(JOIN archives , archives)
  list(JOIN llvm , llvm)
  target_link_libraries(ocl2spv_static_clang INTERFACE "-Wl,--start-group,${archives},${llvm},--end-group" ocl2spv_llvm)

  find_library(OCL2SPV_CLANG_LIBRARY clang-cpp PATHS "${OCL2SPV_LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
  find_library(OCL2SPV_LLVM_SHARED_LIBRARY LLVM PATHS "${OCL2SPV_LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
  target_link_libraries(ocl2spv_shared_clang INTERFACE "${OCL2SPV_CLANG_LIBRARY}" "${OCL2SPV_LLVM_SHARED_LIBRARY}")
endblock()
