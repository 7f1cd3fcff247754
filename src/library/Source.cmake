# libocl2spv-source: all of libocl2spv, and the source API with Clang.
foreach(part ocl2spv_dialect ocl2spv_frontend ocl2spv_source)
  list(APPEND source_objects "$<FILTER:$<TARGET_OBJECTS:${part}>,INCLUDE,[.]o$>")
endforeach()
add_library(ocl2spv_source_shared SHARED ${objects} ${source_objects})
target_link_libraries(ocl2spv_source_shared PRIVATE ocl2spv_libclang ocl2spv_spirv_tools)
# It calls its own copy of the API, also in a process that has libocl2spv.
target_link_options(ocl2spv_source_shared PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
                    LINKER:-Bsymbolic-functions,--build-id)
target_include_directories(ocl2spv_source_shared INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                                           "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(ocl2spv_source_shared PROPERTIES OUTPUT_NAME ocl2spv-source EXPORT_NAME source LINKER_LANGUAGE CXX
                      VERSION ${PROJECT_VERSION} SOVERSION ${soname_version}
                      LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
add_library(ocl2spv::source ALIAS ocl2spv_source_shared)

add_executable(ocl2spv_source_helper source_helper.cpp)
target_link_libraries(ocl2spv_source_helper PRIVATE ocl2spv_source_shared)
set_target_properties(ocl2spv_source_helper PROPERTIES OUTPUT_NAME ocl2spv-source-helper EXPORT_NAME source_helper
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/ocl2spv" INSTALL_RPATH "$ORIGIN/..")
add_executable(ocl2spv::source_helper ALIAS ocl2spv_source_helper)
add_dependencies(ocl2spv_source_shared ocl2spv_helper)
