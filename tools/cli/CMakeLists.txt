include(GNUInstallDirs)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
add_library(ocl2spv_command OBJECT ${sources})
target_include_directories(ocl2spv_command PUBLIC "${PROJECT_SOURCE_DIR}/include")
set_source_files_properties(information.cpp PROPERTIES
                            COMPILE_DEFINITIONS OCL2SPV_LLVM_VERSION="${OCL2SPV_LLVM_VERSION}")

if(NOT EXISTS "${PROJECT_SOURCE_DIR}/src/translate/CMakeLists.txt")
  return()
endif()

add_executable(ocl2spv_cli main.cpp)
set_target_properties(ocl2spv_cli PROPERTIES OUTPUT_NAME ocl2spv)
target_link_libraries(ocl2spv_cli PRIVATE ocl2spv_command ocl2spv_translate ocl2spv_validate)
install(TARGETS ocl2spv_cli RUNTIME)
