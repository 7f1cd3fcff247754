include(GNUInstallDirs)

# The engine names no LLVM library: the runner links the static ones, and the coverage program Clang's shared one.
file(GLOB engine_sources CONFIGURE_DEPENDS engine/*.cpp)
add_library(ocl2spv_sweep STATIC ${engine_sources})
set_target_properties(ocl2spv_sweep PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/parts")
target_include_directories(ocl2spv_sweep PUBLIC .)
target_include_directories(ocl2spv_sweep SYSTEM PUBLIC "${OCL2SPV_LLVM_INCLUDE_DIR}")
target_link_libraries(ocl2spv_sweep PUBLIC Threads::Threads ocl2spv_target PRIVATE ocl2spv_spirv_headers)
ocl2spv_precompile(ocl2spv_sweep)

add_executable(ocl2spv_conform runner/main.cpp runner/workers.cpp)
set_target_properties(ocl2spv_conform PROPERTIES OUTPUT_NAME ocl2spv-conform)
target_link_libraries(ocl2spv_conform PRIVATE ocl2spv_sweep ocl2spv_builtins ocl2spv_input ocl2spv_validate)
add_dependencies(ocl2spv_conform ocl2spv_cli)
install(TARGETS ocl2spv_conform RUNTIME)

# tools/clang has looked for these.
if(NOT TARGET ocl2spv_clang)
  return()
endif()
file(GLOB coverage_sources CONFIGURE_DEPENDS coverage/*.cpp)
add_executable(ocl2spv_coverage ${coverage_sources})
set_target_properties(ocl2spv_coverage PROPERTIES OUTPUT_NAME ocl2spv-coverage
                                                  INSTALL_RPATH "${OCL2SPV_LLVM_LIBRARY_DIR}")
target_compile_definitions(ocl2spv_coverage PRIVATE OCL2SPV_CLANG_PATH="${OCL2SPV_LLVM_BINARY_DIR}/clang")
ocl2spv_llvm_config(llvm_has_rtti --has-rtti)
if(NOT llvm_has_rtti)
  target_compile_options(ocl2spv_coverage PRIVATE -fno-rtti)
endif()
target_link_libraries(ocl2spv_coverage PRIVATE
                      ocl2spv_sweep "${OCL2SPV_CLANG_LIBRARY}" "${OCL2SPV_LLVM_SHARED_LIBRARY}")
add_dependencies(ocl2spv_coverage ocl2spv_conform)
install(TARGETS ocl2spv_coverage RUNTIME)
