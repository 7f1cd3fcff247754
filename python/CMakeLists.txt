# The Python module. It reads the way to libocl2spv-source from a file beside it, so it works wherever it is moved.
include(GNUInstallDirs)

file(GLOB modules CONFIGURE_DEPENDS ocl2spv/*.py ocl2spv/py.typed)
set(library "$<TARGET_SONAME_FILE_NAME:ocl2spv_source_shared>")

# In the build folder, for PYTHONPATH=build/python.
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/ocl2spv")
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  configure_file("${module}" "ocl2spv/${name}" COPYONLY)
endforeach()
file(GENERATE OUTPUT ocl2spv/library-path CONTENT "../../lib/${library}")

# In an installed prefix.
set(OCL2SPV_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python module is installed, below the prefix")
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/${OCL2SPV_PYTHON_DIR}/ocl2spv"
           OUTPUT_VARIABLE libraries)
file(GENERATE OUTPUT installed/library-path CONTENT "${libraries}/${library}")
install(FILES ${modules} "${CMAKE_CURRENT_BINARY_DIR}/installed/library-path" DESTINATION "${OCL2SPV_PYTHON_DIR}/ocl2spv")

# In a wheel, which can hold no link.
if(SKBUILD)
  set(commands ocl2spv_cli ocl2spv_clang ocl2spv_conform)
  if(TARGET ocl2spv-profile)
    list(APPEND commands ocl2spv-profile)
  endif()
  set(helpers ocl2spv_helper ocl2spv_source_helper)
  add_custom_target(ocl2spv_wheel DEPENDS ${commands} ${helpers})

  set(in_wheel COMPONENT wheel EXCLUDE_FROM_ALL)
  file(GENERATE OUTPUT wheel/library-path CONTENT "lib/${library}")
  install(FILES ${modules} "${CMAKE_CURRENT_BINARY_DIR}/wheel/library-path" DESTINATION ocl2spv ${in_wheel})
  install(TARGETS ${commands} DESTINATION "${SKBUILD_SCRIPTS_DIR}" ${in_wheel})
  install(TARGETS ${helpers} DESTINATION ocl2spv/lib/ocl2spv ${in_wheel})
  install(TARGETS ocl2spv_source_shared LIBRARY DESTINATION ocl2spv/lib NAMELINK_SKIP ${in_wheel})
  install(CODE "set(folder \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/ocl2spv/lib\")
                file(RENAME \"\${folder}/$<TARGET_FILE_NAME:ocl2spv_source_shared>\" \"\${folder}/${library}\")"
          ${in_wheel})
endif()
