# The engine names no LLVM library: the runner links the static ones, and the coverage program Clang's shared one.
file(GLOB engine_sources CONFIGURE_DEPENDS engine/*.cpp)
add_library(ocl2spv_sweep STATIC ${engine_sources})
set_target_properties(ocl2spv_sweep PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/parts")
target_include_directories(ocl2spv_sweep PUBLIC .)
target_include_directories(ocl2spv_sweep SYSTEM PUBLIC "${OCL2SPV_LLVM_INCLUDE_DIR}")
target_link_libraries(ocl2spv_sweep PUBLIC ocl2spv_common ocl2spv_target PRIVATE ocl2spv_spirv_headers)
ocl2spv_precompile(ocl2spv_sweep)

ocl2spv_add_program(ocl2spv_conform SOURCES runner/main.cpp runner/workers.cpp
                    USES ocl2spv_sweep ocl2spv_builtins ocl2spv_input ocl2spv_validate)
add_dependencies(ocl2spv_conform ocl2spv_cli)
install(TARGETS ocl2spv_conform RUNTIME)

if(NOT TARGET ocl2spv_clang OR NOT OCL2SPV_CLANG_LIBRARY OR NOT OCL2SPV_LLVM_SHARED_LIBRARY)
  return()
endif()
file(GLOB coverage_sources CONFIGURE_DEPENDS coverage/*.cpp)
ocl2spv_add_program(ocl2spv_coverage SOURCES ${coverage_sources} USES ocl2spv_sweep ocl2spv_shared_clang)
set_target_properties(ocl2spv_coverage PROPERTIES INSTALL_RPATH "${OCL2SPV_LLVM_LIBRARY_DIR}")
target_compile_definitions(ocl2spv_coverage PRIVATE OCL2SPV_CLANG_PATH="${OCL2SPV_LLVM_BINARY_DIR}/clang")
add_dependencies(ocl2spv_coverage ocl2spv_conform)
install(TARGETS ocl2spv_coverage RUNTIME)
