file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
add_library(ocl2spv_command STATIC ${sources})
target_link_libraries(ocl2spv_command PUBLIC ocl2spv_common ocl2spv_dialect ocl2spv_target ocl2spv_translate ocl2spv_validate)
ocl2spv_precompile(ocl2spv_command)

add_executable(ocl2spv_cli main.cpp)
set_target_properties(ocl2spv_cli PROPERTIES OUTPUT_NAME ocl2spv)
target_link_libraries(ocl2spv_cli PRIVATE ocl2spv_command)
ocl2spv_link_statically(ocl2spv_cli)
install(TARGETS ocl2spv_cli RUNTIME)
install(FILES ocl2spv.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

# Under this name the program is the conformance test suite's offline compiler.
add_custom_command(TARGET ocl2spv_cli POST_BUILD COMMAND "${CMAKE_COMMAND}" -E create_symlink
                   ocl2spv "$<TARGET_FILE_DIR:ocl2spv_cli>/ocl2spv-cts" VERBATIM)
install(FILES "$<TARGET_FILE_DIR:ocl2spv_cli>/ocl2spv-cts" TYPE BIN)

# Under this one it is clvk's compiler. The link is not installed, since it would hide a real clspv.
add_custom_command(TARGET ocl2spv_cli POST_BUILD COMMAND "${CMAKE_COMMAND}" -E create_symlink
                   ocl2spv "$<TARGET_FILE_DIR:ocl2spv_cli>/clspv" VERBATIM)

add_executable(ocl2spv::cli ALIAS ocl2spv_cli)
include("${PROJECT_SOURCE_DIR}/cmake/ocl2spvKernels.cmake")

if(TARGET ocl2spv_clang)
  add_dependencies(ocl2spv_cli ocl2spv_clang)
endif()
