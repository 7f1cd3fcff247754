include(GNUInstallDirs)

ocl2spv_add_part(isolate USES ocl2spv_process ocl2spv_support ${CMAKE_DL_LIBS})
cmake_path(APPEND CMAKE_INSTALL_PREFIX "${CMAKE_INSTALL_LIBDIR}" OUTPUT_VARIABLE configured_folder)
cmake_path(APPEND packaged_folder /usr "${CMAKE_INSTALL_LIBDIR}")
set_property(SOURCE helper_path.cpp PROPERTY COMPILE_DEFINITIONS
             OCL2SPV_CONFIGURED_LIBDIR="${configured_folder}" OCL2SPV_PACKAGED_LIBDIR="${packaged_folder}")
