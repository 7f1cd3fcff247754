# The libraries come last, since they are made of all the parts.
file(GLOB parts RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM parts REPLACE "/.*" "")
list(REMOVE_ITEM parts library)
ocl2spv_add_subdirectories(${parts})
