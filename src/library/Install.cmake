# What `cmake --install` and the packages hold of the libraries. Each tool installs itself.
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/ocl2spv")

install(TARGETS ocl2spv_shared ocl2spv_static EXPORT ocl2spv)
install(TARGETS ocl2spv_helper EXPORT ocl2spv DESTINATION "${CMAKE_INSTALL_LIBDIR}/ocl2spv")
if(OCL2SPV_READS_SOURCE)
  install(TARGETS ocl2spv_source_shared EXPORT ocl2spv)
  install(TARGETS ocl2spv_source_helper EXPORT ocl2spv DESTINATION "${CMAKE_INSTALL_LIBDIR}/ocl2spv")
endif()
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" TYPE INCLUDE)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" "${PROJECT_SOURCE_DIR}/samples" TYPE DOC)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/CHANGELOG.md" "${PROJECT_SOURCE_DIR}/LICENSE"
              "${PROJECT_SOURCE_DIR}/NOTICE" TYPE DOC)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright)

install(EXPORT ocl2spv NAMESPACE ocl2spv:: FILE ocl2spvTargets.cmake DESTINATION "${package_folder}")
configure_package_config_file(ocl2spvConfig.cmake.in ocl2spvConfig.cmake INSTALL_DESTINATION "${package_folder}"
                              PATH_VARS CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(ocl2spvConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/ocl2spvConfig.cmake" "${CMAKE_CURRENT_BINARY_DIR}/ocl2spvConfigVersion.cmake"
              "${PROJECT_SOURCE_DIR}/cmake/ocl2spvKernels.cmake" DESTINATION "${package_folder}")

# Relative paths keep the file true wherever the package is unpacked.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
           OUTPUT_VARIABLE prefix_from_pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}"
           OUTPUT_VARIABLE include_from_prefix)
list(JOIN private_libraries " " private_libraries)
foreach(package ocl2spv ocl2spv-source)
  if(package STREQUAL ocl2spv OR OCL2SPV_READS_SOURCE)
    configure_file(ocl2spv.pc.in ${package}.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${package}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_PACKAGE_VERSION ${PROJECT_VERSION}+llvm${OCL2SPV_LLVM_MAJOR})
  set(CPACK_PACKAGE_FILE_NAME ocl2spv-${PROJECT_VERSION}-llvm${OCL2SPV_LLVM_MAJOR}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_CONTACT "The ocl2spv authors")
  set(CPACK_PACKAGE_DESCRIPTION "The commands, the libraries with their C and C++ headers, and the Python module.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # ocl2spv-coverage reads Clang's OpenCL header, and the static library is linked with zlib and zstd.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-common-${OCL2SPV_LLVM_MAJOR}-dev, zlib1g-dev, libzstd-dev")
  include(CPack)
endif()
